package dev.mullion.connector.hive;

import java.sql.Date;
import java.sql.Timestamp;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Functions as people write them for Hive. */
public final class Udfs {
    private Udfs() {}

    /** Gives the same object for every row. */
    public static final class Shout extends UDF {
        private final Text result = new Text();

        public Text evaluate(Text text) {
            if (text == null) {
                return null;
            }
            result.set(text.toString().toUpperCase(Locale.ROOT) + "!");
            return result;
        }
    }

    public static final class Which extends UDF {
        public String evaluate(int value) {
            return "int " + value;
        }

        public String evaluate(LongWritable value) {
            return "long " + value;
        }

        public String evaluate(Double value) {
            return "double " + value;
        }

        public String evaluate(String value) {
            return "string " + value;
        }

        public String evaluate(Text first, String... others) {
            return first + " and " + List.of(others);
        }
    }

    public static final class Same extends UDF {
        public BooleanWritable evaluate(boolean value) {
            return new BooleanWritable(value);
        }

        public byte evaluate(Byte value) {
            return value;
        }

        public Short evaluate(ShortWritable value) {
            return value.get();
        }

        public FloatWritable evaluate(Float value) {
            return new FloatWritable(value);
        }

        public HiveDecimalWritable evaluate(HiveDecimal value) {
            return new HiveDecimalWritable(value);
        }

        public byte[] evaluate(BytesWritable value) {
            return value.copyBytes();
        }

        public Date evaluate(DateWritable value) {
            return value.get();
        }

        public TimestampWritable evaluate(Timestamp value) {
            return new TimestampWritable(value);
        }

        public List<Text> evaluate(List<Text> value) {
            return value;
        }

        public Map<String, Integer> evaluate(Map<String, Integer> value) {
            return value;
        }
    }

    public static final class Parse extends UDF {
        public int evaluate(String text, int radix) {
            return Integer.parseInt(text, radix);
        }
    }

    @UDFType(deterministic = false)
    public static final class Ticket extends UDF {
        private static final AtomicLong ISSUED = new AtomicLong();

        public long evaluate() {
            return ISSUED.incrementAndGet();
        }
    }

    @UDFType(stateful = true)
    public static final class Sequence extends UDF {}
}
