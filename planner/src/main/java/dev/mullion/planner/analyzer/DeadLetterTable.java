package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INCOMPATIBLE_DATA_FOR_TABLE;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.catalog.DeadLetters;
import dev.mullion.planner.plan.Named;
import java.util.ArrayList;
import java.util.List;

/** Resolves the table that takes the records which another cannot parse. Its columns are filled by name. */
record DeadLetterTable(String name, Environment environment) {
    DeadLetters resolve(String source, StructType letterType) {
        try {
            DeclaredTable table = new DeclaredTable(Inserts.target(List.of(name), environment), environment);
            TableConnection connection = table.connection();
            Column letter = Column.fresh("letter", letterType, true);
            List<Integer> filled = new ArrayList<>();
            List<Expression> given = new ArrayList<>();
            for (int index = 0; index < connection.columns().size(); index++) {
                Field wanted = connection.columns().get(index).field();
                int part = letterType.names().indexOf(environment.fold(wanted.name()));
                if (part >= 0) {
                    filled.add(index);
                    given.add(asWanted(Structs.field(letter, part), wanted));
                }
            }
            if (given.isEmpty()) {
                throw INCOMPATIBLE_DATA_FOR_TABLE
                        .sub("CANNOT_FIND_DATA")
                        .error("No column of %s has the name of a part of a dead letter.", Quoting.name(name));
            }
            List<Expression> values = Named.values(Inserts.values(table, filled, given));
            return new DeadLetters(source, letter, values, connection.openTarget());
        } catch (MullionException error) {
            throw error.hint("%s takes the dead letters of %s. Its columns are filled by name from: %s."
                    .formatted(Quoting.name(name), Quoting.name(source), String.join(", ", letterType.names())));
        }
    }

    /** A record may be a dead letter because it is not UTF-8, which must not stop it from being written as text. */
    private Expression asWanted(Expression part, Field wanted) {
        return part.type() == ScalarType.BINARY && wanted.type() == ScalarType.STRING
                ? FunctionTable.call("make_valid_utf8", environment.context(), environment.cast(part, wanted.type()))
                : part;
    }
}
