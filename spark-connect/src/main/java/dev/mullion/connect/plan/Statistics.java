package dev.mullion.connect.plan;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.Row;
import dev.mullion.connect.value.Literals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.connect.proto.StatApproxQuantile;
import org.apache.spark.connect.proto.StatCorr;
import org.apache.spark.connect.proto.StatFreqItems;
import org.apache.spark.connect.proto.StatSampleBy;

/** {@code df.stat}. */
final class Statistics {
    private Statistics() {}

    static DataFrame corr(DataFrame input, StatCorr call) {
        String method = call.hasMethod() ? call.getMethod() : "pearson";
        return Answers.of(input.session(), input.stat().corr(call.getCol1(), call.getCol2(), method));
    }

    static DataFrame quantiles(DataFrame input, StatApproxQuantile call) {
        double[] probabilities = call.getProbabilitiesList().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        double[][] found = input.stat()
                .approxQuantile(StepBuilder.strings(call.getColsList()), probabilities, call.getRelativeError());
        return input.session().createDataFrame(List.of(Row.of((Object) found)), "quantiles ARRAY<ARRAY<DOUBLE>>");
    }

    static DataFrame freqItems(DataFrame input, StatFreqItems call) {
        String[] columns = StepBuilder.strings(call.getColsList());
        return call.hasSupport() ? input.freqItems(columns, call.getSupport()) : input.freqItems(columns);
    }

    static DataFrame sampleBy(DataFrame input, StatSampleBy call, Expressions expressions) {
        Map<Column, Double> fractions = new LinkedHashMap<>();
        call.getFractionsList()
                .forEach(each -> fractions.put(FrontEnd.column(Literals.read(each.getStratum())), each.getFraction()));
        long seed =
                call.hasSeed() ? call.getSeed() : ThreadLocalRandom.current().nextLong();
        return input.stat().sampleBy(expressions.column(call.getCol()), fractions, seed);
    }
}
