package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Statistics of a DataFrame's columns. */
public final class DataFrameStatFunctions {
    private static final double USUAL_SUPPORT = 0.01;
    private static final double LEAST_SUPPORT = 1e-4;

    private final DataFrame frame;

    DataFrameStatFunctions(DataFrame frame) {
        this.frame = frame;
    }

    /**
     * For each probability a value whose rank is off by at most {@code relativeError} times the number of rows. NULL
     * and NaN do not count, and a column without any other value gives an empty array.
     */
    public double[] approxQuantile(String column, double[] probabilities, double relativeError) {
        return approxQuantile(new String[] {column}, probabilities, relativeError)[0];
    }

    /** As {@link #approxQuantile(String, double[], double)}, for several columns in one pass. */
    public double[][] approxQuantile(String[] columns, double[] probabilities, double relativeError) {
        if (relativeError < 0) {
            throw Condition.INVALID_PARAMETER_VALUE.error("The relative error cannot be negative: %s.", relativeError);
        }
        int accuracy = Math.max(1, (int) Math.ceil(1 / relativeError));
        List<Column> quantiles = Stream.of(columns)
                .map(name -> DataFrameNaFunctions.withoutNan(number(name), ScalarType.DOUBLE))
                .map(value -> Syntax.call("percentile_approx", value, probabilities, accuracy))
                .toList();
        return frame.select(quantiles).first().toList().stream()
                .map(values -> values == null ? new double[0] : JavaObjects.convert(values, double[].class))
                .toArray(double[][]::new);
    }

    /** Pearson's correlation, or NaN if a column does not vary. NULL counts as 0, as in Spark. */
    public double corr(String first, String second) {
        Column x = numberOrZero(first);
        Column y = numberOrZero(second);
        Row moments = frame.agg(
                        Syntax.call("regr_sxy", x, y), Syntax.call("regr_sxx", x, x), Syntax.call("regr_sxx", y, y))
                .first();
        boolean varies = !moments.anyNull() && moments.getDouble(1) != 0 && moments.getDouble(2) != 0;
        return varies ? moments.getDouble(0) / Math.sqrt(moments.getDouble(1) * moments.getDouble(2)) : Double.NaN;
    }

    /** As {@link #corr(String, String)}. The only method is {@code pearson}. */
    public double corr(String first, String second, String method) {
        if (!method.equals("pearson")) {
            throw Condition.INVALID_PARAMETER_VALUE.error("The only method is 'pearson', not '%s'.", method);
        }
        return corr(first, second);
    }

    /** The sample covariance, or 0 for fewer than two rows. NULL counts as 0, as in Spark. */
    public double cov(String first, String second) {
        Row result = frame.agg(Syntax.call("covar_samp", numberOrZero(first), numberOrZero(second)))
                .first();
        return result.isNullAt(0) ? 0 : result.getDouble(0);
    }

    private Column numberOrZero(String name) {
        return Syntax.call("coalesce", number(name), 0.0);
    }

    private Column number(String name) {
        DataType type = frame.select(name).schema().types().getFirst();
        if (!type.isNumeric()) {
            throw Condition.INVALID_PARAMETER_VALUE.error("The column %s must be numeric, not %s.", name, type.sql());
        }
        return frame.col(name).cast(ScalarType.DOUBLE);
    }

    /** How often each pair of values occurs: a row for each value of one column, and a column for each of the other. */
    public DataFrame crosstab(String rows, String columns) {
        return frame.groupBy(label(rows).as(rows + "_" + columns))
                .pivot(Syntax.call("replace", label(columns), "`", ""))
                .count()
                .fillna(0);
    }

    private Column label(String name) {
        return Syntax.call("coalesce", frame.col(name).cast(ScalarType.STRING), "null");
    }

    /** As {@link #freqItems(String[], double)}, with a support of 1%. */
    public DataFrame freqItems(String... columns) {
        return freqItems(columns, USUAL_SUPPORT);
    }

    /** One row, with an array for each column of exactly those values that at least this share of the rows have. */
    public DataFrame freqItems(String[] columns, double support) {
        if (support < LEAST_SUPPORT || support > 1) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The support must be from %s to 1, not %s.", LEAST_SUPPORT, support);
        }
        double least = support * frame.count();
        StructType schema = new StructType();
        List<List<?>> items = new ArrayList<>();
        for (String name : columns) {
            DataFrame counts = frame.groupBy(frame.col(name).as("item")).count();
            DataFrame frequent = counts.filter(counts.col("count").geq(least))
                    .sort(counts.col("count").desc())
                    .select("item");
            schema = schema.add(
                    name + "_freqItems", new ArrayType(frequent.schema().types().getFirst(), true), false);
            items.add(frequent.collect().stream().map(row -> row.get(0)).toList());
        }
        return frame.session.createDataFrame(List.of(Row.of(items.toArray())), schema);
    }

    /** Each row with the probability given for its value of the column, and none of the other values. */
    public DataFrame sampleBy(String column, Map<?, Double> fractions, long seed) {
        return sampleBy(functions.col(column), fractions, seed);
    }

    /** As {@link #sampleBy(String, Map, long)}. */
    public DataFrame sampleBy(Column column, Map<?, Double> fractions, long seed) {
        Column fraction = functions.when(functions.lit(false), 0.0);
        for (Map.Entry<?, Double> entry : fractions.entrySet()) {
            fraction = fraction.when(column.eqNullSafe(entry.getKey()), Sampling.checked(entry.getValue(), 1));
        }
        return frame.filter(Sampling.draw(seed).lt(fraction));
    }
}
