package dev.mullion.function.aggregate;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;

/** This package's entries for the function table. */
public final class AggregateFunctions {
    private AggregateFunctions() {}

    public static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> all = new ArrayList<>(SummingFunctions.definitions());
        all.addAll(ChoosingFunctions.definitions());
        all.addAll(StatisticalFunctions.definitions());
        all.addAll(CollectingFunctions.definitions());
        all.addAll(PercentileFunctions.definitions());
        all.addAll(Regression.definitions());
        all.addAll(Bits.definitions());
        all.add(Listing.definition());
        return all;
    }
}
