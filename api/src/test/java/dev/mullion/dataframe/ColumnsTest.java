package dev.mullion.dataframe;

import static dev.mullion.functions.add_months;
import static dev.mullion.functions.col;
import static dev.mullion.functions.concat_ws;
import static dev.mullion.functions.count;
import static dev.mullion.functions.countDistinct;
import static dev.mullion.functions.date_format;
import static dev.mullion.functions.greatest;
import static dev.mullion.functions.lag;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.locate;
import static dev.mullion.functions.max;
import static dev.mullion.functions.mean;
import static dev.mullion.functions.negate;
import static dev.mullion.functions.pow;
import static dev.mullion.functions.row_number;
import static dev.mullion.functions.struct;
import static dev.mullion.functions.sum;
import static dev.mullion.functions.trim;
import static dev.mullion.functions.trunc;
import static dev.mullion.functions.when;
import static dev.mullion.functions.year;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.Window;
import dev.mullion.WindowSpec;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.FunctionTable;
import java.lang.reflect.Method;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnsTest extends Frames {
    @Test
    void describesItself() {
        assertThat(visits.columns()).containsExactly("id", "page", "seconds");
        assertThat(visits.dtypes())
                .containsExactly(entry("id", "int"), entry("page", "string"), entry("seconds", "double"));
        assertThat(users.schema())
                .isEqualTo(new StructType().add("id", DataTypes.IntegerType).add("plan", DataTypes.StringType));
        assertThat(users).hasToString("[id: int, plan: string]");
        assertThat(users.session()).isSameAs(session);
        assertThat(List.of(users.isLocal(), users.filter("id > 1").isLocal(), users.isStreaming()))
                .containsExactly(true, false, false);
    }

    @Test
    void selects() {
        assertThat(rows(users.select("plan", "id"))).isEqualTo("[pro,1] [free,2] [free,4]");
        assertThat(users.select(col("*"), col("ID").plus(1), users.apply("id").cast("string"))
                        .columns())
                .containsExactly("id", "plan", "(ID + 1)", "id");
    }

    @Test
    void selectsBySqlAndByPattern() {
        assertThat(rows(users.selectExpr("id * 2 AS twice", "upper(plan)"))).isEqualTo("[2,PRO] [4,FREE] [8,FREE]");
        assertThat(rows(users.selectExpr("max(id)"))).isEqualTo("[4]");
        assertThat(visits.select(visits.colRegex("`.*E.*`")).columns()).containsExactly("page", "seconds");
        assertThat(rows(users.select(struct("id", "plan").as("s")).select("s.*").limit(1)))
                .isEqualTo("[1,pro]");
        assertThat(condition(() -> users.select("nope"))).isEqualTo("UNRESOLVED_COLUMN.WITH_SUGGESTION");
        assertThat(condition(() -> users.col("nope"))).isEqualTo("UNRESOLVED_COLUMN.WITH_SUGGESTION");
        assertThat(condition(() -> users.select(visits.col("id")))).isEqualTo("CANNOT_RESOLVE_DATAFRAME_COLUMN");
    }

    @Test
    void namesAreNeverSql() {
        DataFrame odd = users.toDF("a.b", "x` FROM y");
        assertThat(rows(odd.select("`a.b`", "`x`` FROM y`").limit(1))).isEqualTo("[1,pro]");
        assertThat(odd.withColumnRenamed("a.b", "first name")
                        .select("first name")
                        .count())
                .isEqualTo(3);
        assertThat(odd.drop("a.b").columns()).containsExactly("x` FROM y");
        assertThat(condition(() -> col("a..b"))).isEqualTo("INVALID_ATTRIBUTE_NAME_SYNTAX");
    }

    @Test
    void addsReplacesRenamesAndDrops() {
        assertThat(rows(users.withColumn("ID", col("id").multiply(10)).withColumn("one", lit(1))))
                .isEqualTo("[10,pro,1] [20,free,1] [40,free,1]");
        assertThat(rows(users.withColumns(Map.of("id", col("plan"), "plan", col("id")))
                        .limit(1)))
                .isEqualTo("[pro,1]");
        assertThat(users.withColumnRenamed("PLAN", "tier")
                        .withColumnRenamed("nope", "x")
                        .columns())
                .containsExactly("id", "tier");
        assertThat(users.withColumnsRenamed(Map.of("id", "a", "plan", "b")).columns())
                .containsExactly("a", "b");
        assertThat(visits.drop("page", "nope").columns()).containsExactly("id", "seconds");
        assertThat(visits.drop(col("page"), visits.col("id"), users.col("plan")).columns())
                .containsExactly("seconds");
        assertThat(condition(() -> users.toDF("one"))).isEqualTo("ASSIGNMENT_ARITY_MISMATCH");
    }

    @Test
    void anAliasLastsThroughLaterSteps() {
        assertThat(rows(users.alias("u")
                        .withColumn("n", lit(0))
                        .filter("u.id = 2")
                        .select("u.plan")))
                .isEqualTo("[free]");
        assertThat(users.as("u").select("u.*").transform(DataFrame::count)).isEqualTo(3);
    }

    @Test
    void computesWithOperators() {
        Column id = col("id");
        DataFrame four = users.filter(id.equalTo(4));
        assertThat(rows(four.select(id.plus(1), id.minus(1), id.multiply(2), id.divide(8), id.mod(3), negate(id))))
                .isEqualTo("[5,3,8,0.5,1,-4]");
        assertThat(rows(four.select(
                        id.gt(4),
                        id.geq(4),
                        id.lt(4),
                        id.leq(4),
                        id.notEqual(4),
                        id.eqNullSafe(null),
                        id.between(4, 5))))
                .isEqualTo("[false,true,false,true,false,false,true]");
        assertThat(rows(four.select(
                        id.bitwiseAND(5),
                        id.bitwiseOR(1),
                        id.bitwiseXOR(5),
                        id.isin(1, 4),
                        id.isInCollection(List.of()),
                        id.isNull().or(id.isNotNull()),
                        id.isNaN())))
                .isEqualTo("[4,5,1,true,false,true,false]");
        Column plan = col("plan");
        assertThat(rows(four.select(
                        plan.contains("re"),
                        plan.startsWith("r"),
                        plan.endsWith("ee"),
                        plan.like("f%"),
                        plan.ilike("F___"),
                        plan.rlike("^e"),
                        plan.substr(2, 2),
                        plan.try_cast("int"))))
                .isEqualTo("[true,false,true,true,true,false,re,null]");
    }

    @Test
    void choosesBetweenCases() {
        Column size = when(col("id").lt(2), "small").when(col("id").lt(3), "medium");
        assertThat(rows(users.select(size, size.otherwise("large"))))
                .isEqualTo("[small,small] [medium,medium] [null,large]");
        assertThat(condition(() -> col("id").otherwise(1))).isEqualTo("INVALID_USAGE_OF_COLUMN");
    }

    @Test
    void runsWindowFunctions() {
        WindowSpec byTime = Window.partitionBy("id").orderBy(col("seconds").desc());
        assertThat(sorted(visits.select(
                        col("seconds"),
                        row_number().over(byTime),
                        lag("seconds", 1, -1.0).over(byTime))))
                .isEqualTo("[10.0,1,-1.0] [3.0,2,5.0] [5.0,1,-1.0] [null,1,-1.0]");
        assertThat(sorted(users.select(
                        sum("id").over(Window.orderBy("id").rowsBetween(-1, Window.currentRow())),
                        sum("id").over(Window.orderBy("id").rangeBetween(-1, 0)),
                        sum("id").over(Window.orderBy("id").rowsBetween(1, Window.unboundedFollowing())),
                        sum("id").over())))
                .isEqualTo("[1,1,6,7] [3,3,4,7] [6,4,null,7]");
    }

    @Test
    void takesSparksLiteralOverloads() {
        DataFrame day = session.range(1)
                .select(lit(LocalDate.of(2024, 1, 31)).as("day"), lit("xxaxx").as("text"));
        assertThat(rows(day.select(
                        add_months(col("day"), 1),
                        date_format(col("day"), "dd.MM.yyyy"),
                        trunc(col("day"), "month"),
                        year("day"))))
                .isEqualTo("[2024-02-29,31.01.2024,2024-01-01,2024]");
        assertThat(rows(day.select(
                        trim(col("text"), "x"),
                        concat_ws("-", col("text"), lit("b")),
                        locate("a", col("text")),
                        pow(2, lit(3)))))
                .isEqualTo("[a,xxaxx-b,3,8.0]");
        assertThat(rows(users.agg(
                        greatest(max("id"), lit(0)), mean("id").cast("int"), countDistinct("plan"), count("*"))))
                .isEqualTo("[4,2,2,3]");
    }

    @Test
    void everyFunctionOfTheTableHasAMethod() {
        Set<String> methods = Stream.of(dev.mullion.functions.class.getMethods())
                .map(Method::getName)
                .collect(Collectors.toSet());
        assertThat(methods)
                .containsAll(FunctionTable.names().stream()
                        .filter(javax.lang.model.SourceVersion::isName)
                        .toList());
    }

    @Test
    void takesThousandsOfSteps() {
        DataFrame frame = session.range(3);
        Column id = frame.col("id");
        for (int step = 0; step < 1500; step++) {
            frame = frame.withColumn("sum", step == 0 ? id : col("sum").plus(id))
                    .filter(col("sum").geq(0));
        }
        assertThat(rows(frame)).isEqualTo("[0,0] [1,1500] [2,3000]");
        assertThat(IntStream.range(0, 1000)
                        .mapToObj(i -> users)
                        .reduce(DataFrame::union)
                        .orElseThrow()
                        .count())
                .isEqualTo(3000);
    }

    @Test
    void refusesAPlanThatDoublesAtEachStep() {
        DataFrame doubled = Stream.iterate(users, frame -> frame.union(frame))
                .skip(40)
                .findFirst()
                .orElseThrow();
        assertThat(condition(doubled::count)).isEqualTo("LIMIT_EXCEEDED");
    }
}
