import java.sql.{Date, Timestamp}
import java.time._
import org.apache.spark.sql._
import org.apache.spark.sql.expressions.{Aggregator, Window}
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types._
import scala.collection.mutable

case class Pet(name: String, kind: String, age: Int, weight: Option[Double])
case class Owner(name: String, pet: Pet, tags: Seq[String], scores: Map[String, Int])
case class Kind(kind: String, old: Boolean)
case class Mean(var sum: Double, var count: Long)
case class Cell(var value: Long)
case class Odd(`first name`: String, bytes: Array[Byte], set: Set[Int], nested: List[Array[Long]], color: Color.Value, day: DayOfWeek)
case class Moments(date: Date, time: Timestamp, day: LocalDate, instant: Instant, local: LocalDateTime, span: Duration, period: Period)
case class Amounts(scala: BigDecimal, java: _root_.java.math.BigDecimal, whole: BigInt, tiny: Byte, small: Short, single: Float)
class Opaque(val text: String) extends Serializable
object Color extends Enumeration { val Red, Green = Value }

object MeanAge extends Aggregator[Pet, Mean, Double] {
  def zero = Mean(0, 0)
  def reduce(mean: Mean, pet: Pet) = { mean.sum += pet.age; mean.count += 1; mean }
  def merge(one: Mean, other: Mean) = Mean(one.sum + other.sum, one.count + other.count)
  def finish(mean: Mean) = mean.sum / mean.count
  def bufferEncoder = Encoders.product[Mean]
  def outputEncoder = Encoders.scalaDouble
}

object Squares extends Aggregator[Long, Long, Long] {
  def zero = 0L
  def reduce(total: Long, value: Long) = total + value * value
  def merge(one: Long, other: Long) = one + other
  def finish(total: Long) = total
  def bufferEncoder = Encoders.scalaLong
  def outputEncoder = Encoders.scalaLong
}

object Weighted extends Aggregator[(Double, Long), Mean, Mean] {
  def zero = Mean(0, 0)
  def reduce(mean: Mean, in: (Double, Long)) = Mean(mean.sum + in._1 * in._2, mean.count + in._2)
  def merge(one: Mean, other: Mean) = Mean(one.sum + other.sum, one.count + other.count)
  def finish(mean: Mean) = mean
  def bufferEncoder = Encoders.product[Mean]
  def outputEncoder = Encoders.product[Mean]
}

/** Prints a line for each case. Typed.txt holds what it prints on Apache Spark 4.1, and then the lines of beyondSpark. */
object Typed {
  def check(name: String)(body: => Any): Unit = {
    val outcome =
      try body match {
        case rows: Dataset[_] => rows.schema.toDDL + " | " + rows.toDF().toJSON.collect().sorted.mkString(" ")
        case values: Array[_] => values.mkString(" ")
        case other => other
      } catch {
        case error: Exception =>
          val conditions = "boom \\w+|NOT_NULL_ASSERT_VIOLATION|CANNOT_UP_CAST_DATATYPE|UNRESOLVED_COLUMN|FIELD_NUMBER_MISMATCH|WRONG_NUM_ARGS"
          "fails with " + conditions.r.findFirstIn(error.getMessage).getOrElse(error.toString.take(400))
      }
    println(s"= $name: $outcome")
  }

  def main(arguments: Array[String]): Unit = {
    val spark = SparkSession.builder().remote(arguments(0)).getOrCreate()
    spark.addArtifact(arguments(1))
    arguments.drop(2).foreach(setting => spark.conf.set(setting.split("=")(0), setting.split("=")(1)))
    spark.conf.set("spark.sql.session.timeZone", "UTC")
    spark.conf.set("spark.sql.shuffle.partitions", "3")
    functions(spark)
    rows(spark)
    groups(spark)
    encoders(spark)
    if (arguments.length > 2) beyondSpark(spark)
    spark.stop()
  }

  def petsOf(spark: SparkSession): Dataset[Pet] = {
    import spark.implicits._
    Seq(Pet("Tom", "cat", 3, Some(4.5)), Pet("Rex", "dog", 9, None), Pet("Kit", "cat", 1, Some(0.5)), Pet("Ann", null, 7, None)).toDS()
  }

  def functions(spark: SparkSession): Unit = {
    import spark.implicits._
    val pets = petsOf(spark)
    val numbers = spark.sql("SELECT * FROM VALUES (1), (NULL), (3) AS t(n)")
    check("udf")(pets.select(udf((name: String, age: Int) => name * (age % 3)).apply($"name", $"age").as("a")))
    check("null for a primitive")(numbers.select(udf((n: Int) => n + 1).apply($"n").as("a"), udf((n: Integer) => n == null).apply($"n").as("b"), udf((n: Option[Int]) => n.map(_ * 2)).apply($"n").as("c")))
    check("cast arguments")(spark.range(2).select(udf((a: Double, b: String, c: Int, d: Long) => s"$a $b $c $d").apply($"id", $"id", $"id", lit("12")).as("a")))
    check("no arguments")(spark.range(50).select(udf(() => java.util.UUID.randomUUID().toString).apply()).collect().distinct.length)
    check("case class argument")(pets.select(udf((pet: Pet) => pet.copy(age = pet.age + 1)).apply(struct($"weight", $"age", $"kind", $"name")).as("a")))
    check("row argument")(pets.select(udf((row: Row) => row.getAs[String]("name") + row.getSeq[Int](1).sum).apply(struct($"name", array($"age", lit(1)))).as("a")))
    check("collections")(pets.select(udf((all: Seq[Int], by: Map[String, Long]) => by.map { case (k, v) => (v + all.sum, Seq(k)) }).apply(array($"age"), map($"name", $"age")).as("a")))
    check("guarded")(spark.range(3).select(when($"id" > 0, udf((n: Long) => 6 / n).apply($"id")).as("a")))
    check("in a join")(spark.range(4).as("a").join(spark.range(4).as("b"), udf((a: Long, b: Long) => a + b == 5).apply($"a.id", $"b.id")).toDF("a", "b"))
    spark.udf.register("Shout", (text: String) => text.toUpperCase)
    check("registered")(spark.sql("SELECT shout('a'), transform(array('b'), x -> shout(x)) AS b"))
    check("udf that throws")(spark.range(1).select(udf((n: Long) => if (n == 0) throw new java.io.IOException("boom udf") else n).apply($"id")))
    val format = new java.text.SimpleDateFormat("yyyy-MM-dd")
    check("captured and not thread-safe")(spark.range(0, 40000, 1, 4).where(udf((n: Long) => { val text = LocalDate.ofEpochDay(n).toString; format.format(format.parse(text)) == text }).apply($"id")).count())
    spark.udf.register("squares", udaf(Squares))
    check("udaf")(spark.range(10).groupBy(($"id" % 2).as("k")).agg(udaf(Squares).apply($"id").as("a")))
    check("udaf in SQL")(spark.sql("SELECT squares(id), squares(DISTINCT id % 3) AS d, squares(id) FILTER (WHERE id > 7) AS f FROM range(10) HAVING squares(id) > 0"))
    check("udaf of nothing")(spark.sql("SELECT squares(id) AS a FROM range(10) WHERE id > 10"))
    check("udaf of two")(pets.agg(udaf(Weighted).apply($"age", lit(2)).as("a")))
    check("udaf over a window")(spark.range(4).select(udaf(Squares).apply($"id").over(Window.orderBy("id").rowsBetween(-1, 0)).as("a")))
  }

  def rows(spark: SparkSession): Unit = {
    import spark.implicits._
    val pets = petsOf(spark)
    val many = spark.range(0, 20000, 1, 4).as[Long]
    check("map")(pets.map(pet => (pet.name, pet.weight)))
    check("map keeps order")(many.map(_ * 2).collect().toSeq == (0L until 40000L by 2))
    check("map of rows")(pets.toDF().map(row => row.getAs[String]("name") + row.get(3)))
    check("map to rows")(pets.toDF().map(row => Row(row.getString(0), Seq(Row(row.getInt(2)))))(Encoders.row(StructType.fromDDL("a string, b array<struct<c: int>>"))))
    check("flatMap")(pets.flatMap(pet => pet.weight))
    check("endless flatMap")(spark.range(0, 1, 1, 1).flatMap(_ => Iterator.from(0)).take(3))
    check("filter")(pets.withColumn("more", lit(1)).as[Pet].filter(_.age > 3))
    check("filter of rows")(pets.toDF().filter(row => row.isNullAt(1)))
    check("mapPartitions")(many.mapPartitions(all => Iterator(all.sum)).collect())
    check("empty partitions")(many.where("id < 3").mapPartitions(all => Iterator(all.size)).collect())
    check("part of each partition")(many.mapPartitions(_.take(2)).collect())
    check("limit after mapPartitions")(many.mapPartitions(all => all.zipWithIndex).take(2))
    check("one object returned again")(many.mapPartitions { all => val cell = Cell(0); all.map { n => cell.value = n; cell } }.agg(sum("value")))
    check("reduce")(many.reduce(_ + _))
    check("foreach")(many.foreach(n => if (n == 15000) throw new IllegalStateException("boom foreach")))
    check("foreachPartition")(many.foreachPartition((all: Iterator[Long]) => require(all.size == 5000)))
    check("map that throws")(pets.map(pet => if (pet.age == 9) sys.error("boom map") else 1))
    check("null for a field")(spark.sql("SELECT 'a' AS name, 'b' AS kind, int(NULL) AS age, 1d AS weight").as[Pet].map(_.age))
    check("narrowing")(spark.range(1).as[Int].map(_ + 1))
    check("widening")(spark.sql("SELECT 1 AS WEIGHT, 2Y AS age, 3 AS kind, 'a' AS name").as[Pet].map(identity))
    check("missing column")(pets.drop("age").as[Pet].map(_.age))
    check("too many columns")(pets.as[String].map(_.length))
    check("joinWith")(pets.as("p").joinWith(Seq(("cat", 1), ("owl", 2)).toDS().as("k"), $"p.kind" === $"k._1", "full"))
    val ages = Seq(1, 2).toDS()
    check("joinWith of values")(ages.joinWith(pets, ages("value") === pets("age"), "left").map { case (age, pet) => (age, Option(pet).map(_.name)) })
  }

  def groups(spark: SparkSession): Unit = {
    import spark.implicits._
    val pets = petsOf(spark)
    val byKind = pets.groupByKey(_.kind)
    val many = spark.range(0, 20000, 1, 4).as[Long]
    check("mapGroups")(byKind.mapGroups((kind, all) => (kind, all.map(_.age).sum)))
    check("large groups")(many.groupByKey(_ % 3).mapGroups((key, all) => (key, if (key == 1) 0L else all.sum)))
    check("flatMapSortedGroups")(byKind.flatMapSortedGroups($"age".desc)((_, all) => Seq(all.map(_.name).mkString)))
    check("struct keys")(pets.groupByKey(pet => Kind(pet.kind, pet.age > 2)).flatMapGroups((kind, all) => all.map(kind -> _.name)))
    check("keys")(byKind.keys)
    check("count")(byKind.count())
    check("count by struct")(pets.groupByKey(pet => (pet.kind, pet.age > 0)).count())
    check("reduceGroups")(byKind.reduceGroups((a, b) => if (a.age > b.age) a else b).toDF("kind", "oldest"))
    check("many reduced groups")(many.groupByKey(_ % 5000).reduceGroups(_ + _).map(pair => pair._1 * pair._2).reduce(_ + _))
    check("mapValues")(byKind.mapValues(_.age).reduceGroups(_ + _).collect().sortBy(_._2))
    check("mapValues and mapGroups")(byKind.mapValues(_.name).mapGroups((_, all) => all.toSeq.sorted))
    check("agg")(byKind.agg(MeanAge.toColumn, max("name").as[String]).toDF("kind", "mean", "last"))
    check("grouped by columns")(pets.groupBy($"kind").as[String, Pet].mapGroups((kind, all) => (kind, all.size)))
    check("grouped by two columns")(pets.groupBy($"kind", $"age" > 2).as[(String, Boolean), Pet].agg(MeanAge.toColumn).collect().sortBy(_._2))
    check("keyAs")(pets.groupByKey(_.age % 2).keyAs[Double].mapGroups((key, all) => (key, all.size)))
    check("groups of rows")(pets.toDF().groupByKey(_.getInt(2) > 2).mapGroups((old, all) => (old, all.map(_.getString(0)).toSeq.sorted)))
    val sounds = Seq(("cat", "purr"), ("owl", "hoot"), ("cat", "mew")).toDS().groupByKey(_._1)
    check("cogroup")(byKind.cogroupSorted(sounds)($"name")($"_2".desc)((kind, left, right) => Seq((kind, right.map(_._2).mkString, left.map(_.name).mkString))))
    check("group that throws")(byKind.mapGroups((kind, _) => if (kind == "dog") sys.error("boom group") else 1))
  }

  /** Apache Spark answers these with internal errors, or not at all. */
  def beyondSpark(spark: SparkSession): Unit = {
    import spark.implicits._
    check("too many arguments")(spark.sql("SELECT shout('a', 'b')"))
    check("aggregator in select")(petsOf(spark).select(MeanAge.toColumn))
    check("struct from an aggregator")(Seq((1.5, 2L)).toDS().select(Weighted.toColumn))
    check("reduce to a case class")(petsOf(spark).reduce((a, b) => if (a.age > b.age) a else b))
    check("reduce of rows")(petsOf(spark).toDF().reduce((a, b) => if (a.getInt(2) > b.getInt(2)) a else b))
    check("function in an aggregate and a window")(spark.range(3).select(sum(udf((n: Long) => n * 2).apply($"id")).over().as("a")))
  }

  def encoders(spark: SparkSession): Unit = {
    import spark.implicits._
    val one = spark.range(1)
    val owners = one.flatMap(_ => Seq(Owner("Zoë", Pet("Tom", "cat", 3, None), Seq("a", null), Map("x" -> 1)), Owner(null, null, null, null)))
    check("nested")(owners)
    check("nested, read back")(owners.map(_.toString))
    val odd = one.map(_ => Odd("a", Array(1, 2), Set(3), List(Array(4L), Array()), Color.Green, DayOfWeek.MONDAY))
    check("collections and enums")(odd.map(identity))
    val moments = one.map(_ => Moments(Date.valueOf("1500-03-01"), Timestamp.from(Instant.parse("1969-12-31T23:59:59.123456Z")), LocalDate.of(2024, 2, 29), Instant.EPOCH, LocalDateTime.of(2020, 1, 2, 3, 4), Duration.ofMillis(1500), Period.ofMonths(14)))
    check("times")(moments.map(identity))
    check("numbers")(one.map(_ => Amounts(BigDecimal("1.25"), new java.math.BigDecimal("-3"), BigInt("123456789012345678901234"), 1, 2, 0.1f)).map(identity))
    check("own scale")(spark.sql("SELECT 1.50 AS a").as[BigDecimal].map(_.toString))
    check("mutable collections")(one.map(_ => (mutable.ArrayBuffer(1), mutable.Map(1 -> "a"), Vector(Some(1), None))).map(_.toString))
    check("null values")(one.flatMap(_ => Seq("a", null)).map(text => Option(text).map(_.length)))
    check("serialised")(one.map(n => new Opaque(s"x$n"))(Encoders.javaSerialization[Opaque]).map(_.text))
    check("variant")(one.select(udf((v: org.apache.spark.unsafe.types.VariantVal) => v).apply(parse_json(lit("{\"a\": [1]}"))).cast("string").as("a")))
  }
}
