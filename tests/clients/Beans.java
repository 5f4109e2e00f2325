import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.expressions.MutableAggregationBuffer;
import org.apache.spark.sql.expressions.UserDefinedAggregateFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A job as it is written for spark-submit, and classes for other clients to name. */
public class Beans {
    public static class Visit implements Serializable {
        private long id;
        private List<String> pages;
        private Map<String, Integer> counts;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public List<String> getPages() {
            return pages;
        }

        public void setPages(List<String> pages) {
            this.pages = pages;
        }

        public Map<String, Integer> getCounts() {
            return counts;
        }

        public void setCounts(Map<String, Integer> counts) {
            this.counts = counts;
        }
    }

    public static class Length implements UDF1<String, Integer> {
        @Override
        public Integer call(String text) {
            return text.length();
        }
    }

    @SuppressWarnings("deprecation")
    public static class Product extends UserDefinedAggregateFunction {
        @Override
        public StructType inputSchema() {
            return new StructType().add("value", DataTypes.LongType);
        }

        @Override
        public StructType bufferSchema() {
            return inputSchema();
        }

        @Override
        public DataType dataType() {
            return DataTypes.LongType;
        }

        @Override
        public boolean deterministic() {
            return true;
        }

        @Override
        public void initialize(MutableAggregationBuffer buffer) {
            buffer.update(0, 1L);
        }

        @Override
        public void update(MutableAggregationBuffer buffer, Row input) {
            buffer.update(0, buffer.getLong(0) * input.getLong(0));
        }

        @Override
        public void merge(MutableAggregationBuffer buffer, Row other) {
            update(buffer, other);
        }

        @Override
        public Object evaluate(Row buffer) {
            return buffer.get(0);
        }
    }

    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().master("local[*]").appName("beans").getOrCreate();
        if (arguments[0].equals("classic")) {
            spark.sparkContext();
        }
        System.out.println(arguments[0] + " " + spark.conf().get("spark.greeting"));
        Dataset<Visit> visits = spark.range(4).map((MapFunction<Long, Visit>) Beans::visit, Encoders.bean(Visit.class));
        System.out.println(visits.filter((FilterFunction<Visit>) visit -> visit.getId() > 1)
                .map((MapFunction<Visit, String>) visit -> visit.getPages() + "" + visit.getCounts(), Encoders.STRING())
                .reduce((ReduceFunction<String>) String::concat));
        UDF3<Long, java.sql.Date, Row, String> describe = (id, day, row) -> id + " " + day + " " + row.getList(0);
        System.out.println(visits.selectExpr("id", "date'2024-02-29' AS day", "struct(pages) AS row")
                .select(udf(describe, DataTypes.StringType).apply(col("id"), col("day"), col("row")))
                .first()
                .get(0));
        spark.stop();
    }

    private static Visit visit(long id) {
        Visit visit = new Visit();
        visit.setId(id);
        visit.setPages(List.of("p" + id));
        visit.setCounts(Map.of("n", (int) id));
        return visit;
    }
}
