package dev.mullion.function.datetime;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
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
        all.addAll(TimeRounding.definitions());
        all.addAll(UnitArithmetic.definitions());
        all.addAll(Constructors.definitions());
        all.addAll(Epoch.definitions());
        all.addAll(FormattingLoops.definitions());
        all.addAll(Parsing.definitions());
        all.addAll(ZoneShifts.definitions());
        all.replaceAll(DatetimeFunctions::countingUnreadNumbers);
        return all;
    }

    /** A string that stands for a number, as in {@code from_unixtime('abc')}, is also input that may not parse. */
    private static FunctionDefinition countingUnreadNumbers(FunctionDefinition function) {
        Binder.OfScalar binder = call -> countingUnreadNumbers(function.bindScalar(call), call);
        return function.withBinder(binder);
    }

    private static Expression countingUnreadNumbers(Expression bound, Invocation call) {
        if (call.arguments().contains(bound)) {
            return bound;
        }
        if (bound instanceof Call cast
                && cast.name().equals("cast")
                && cast.type().isNumeric()
                && cast.arguments().getFirst().type() == ScalarType.STRING
                && call.arguments().contains(cast.arguments().getFirst())) {
            return cast.onFailure(call.context().onUnparsed());
        }
        return bound.mapChildren(child -> countingUnreadNumbers(child, call));
    }
}
