package dev.mullion.function.datetime;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;

/** This package's entries for the function table. */
public final class DatetimeFunctions {
    private DatetimeFunctions() {}

    public static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> all = new ArrayList<>();
        all.addAll(CurrentTime.definitions());
        all.addAll(FieldsLoops.definitions());
        all.addAll(Extract.definitions());
        all.addAll(DateArithmetic.definitions());
        all.addAll(TruncationLoops.definitions());
        all.addAll(UnitArithmetic.definitions());
        all.addAll(Constructors.definitions());
        all.addAll(Epoch.definitions());
        all.addAll(Formatting.definitions());
        all.addAll(Parsing.definitions());
        all.addAll(ZoneShifts.definitions());
        return all;
    }
}
