import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.connect.client.REPLClassDirMonitor

/** Sends single class files, as a REPL does. A second session has not been sent them. */
object Repl {
  def main(arguments: Array[String]): Unit = {
    def doubled(spark: SparkSession) = {
      import spark.implicits._
      try spark.range(3).map(_ * 2).collect().mkString(" ")
      catch { case error: Exception => error.getMessage.takeWhile(_ != ']') + "]" }
    }
    val first = org.apache.spark.sql.connect.SparkSession.builder().remote(arguments(0)).create()
    println(doubled(first))
    first.registerClassFinder(new REPLClassDirMonitor(arguments(1)))
    println(doubled(first))
    println(doubled(first.newSession()))
    first.stop()
  }
}
