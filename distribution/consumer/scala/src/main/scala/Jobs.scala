import dev.mullion.Session
import dev.mullion.functions.col
import dev.mullion.stream.StreamExecutionEnvironment
import dev.mullion.stream.time.Time
import dev.mullion.stream.watermark.WatermarkStrategy
import scala.util.Using

case class Sale(shop: String, millis: Long, amount: Int)

/** The jobs of Jobs.java, with the same output. */
object Jobs {
  def main(arguments: Array[String]): Unit = {
    Using.resource(Session.builder().getOrCreate()) { session =>
      session.range(10).write().option("compression", "gzip").parquet("numbers")
      session.read().parquet("numbers").groupBy(col("id").mod(2).as("odd")).sum("id").orderBy("odd").show()
    }

    val environment = StreamExecutionEnvironment.getExecutionEnvironment
    environment
      .fromData(Sale("north", 1000, 1), Sale("north", 2000, 2), Sale("north", 61000, 4))
      .assignTimestampsAndWatermarks(
        WatermarkStrategy.forMonotonousTimestamps[Sale]().withTimestampAssigner((sale: Sale, _: Long) => sale.millis))
      .keyBy((sale: Sale) => sale.shop)
      .timeWindow(Time.minutes(1))
      .reduce((first: Sale, next: Sale) => first.copy(amount = first.amount + next.amount))
      .map(sale => s"${sale.shop} ${sale.amount}")
      .print()
    environment.execute()
  }
}
