import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.sum

case class Total(name: String, total: Long)

object Job {
  def main(arguments: Array[String]): Unit = {
    val spark = SparkSession.builder().remote(arguments(0)).getOrCreate()
    import spark.implicits._
    val names = Seq((0L, "even"), (1L, "odd")).toDF("parity", "name")
    val totals = spark.range(10).withColumn("parity", $"id" % 2).join(names, "parity").groupBy("name").agg(sum("id").as("total"))
    totals.orderBy("total").as[Total].collect().foreach(row => println(s"${row.name} ${row.total}"))
    try spark.sql("SELECT missing").collect()
    catch { case error: Exception => println(error.getClass.getSimpleName) }
    spark.stop()
  }
}
