package dev.mullion.command;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.IfExists;
import java.util.List;

/** Creates and drops the functions that a class implements. */
record FunctionCommands(Commands commands) {
    void create(Command.CreateFunction create) {
        QualifiedName name = nameOf(create.name(), create.temporary());
        CatalogFunction function = new CatalogFunction(
                name,
                create.className(),
                create.jars().stream()
                        .map(jar -> requireNonNull(Locations.absolute(jar)))
                        .toList());
        boolean replaces = create.ifExists() == IfExists.REPLACE;
        Commands.tolerating(CatalogErrors.FUNCTION_EXISTS, create.ifExists() == IfExists.IGNORE, () -> {
            if (!replaces
                    && (exists(name, create.temporary()) || (create.temporary() && Analyzer.isBuiltIn(name.name())))) {
                throw CatalogErrors.functionExists(name);
            }
            if (create.temporary()) {
                commands.session
                        .views()
                        .createFunction(commands.session.stores().load(function));
            } else {
                // As in Spark, the class is first needed when the function is called, perhaps by another program.
                commands.store().createFunction(function, replaces);
            }
        });
    }

    void drop(Command.DropFunction drop) {
        QualifiedName name = nameOf(drop.name(), drop.temporary());
        if (!exists(name, drop.temporary())) {
            if (!drop.ifExists()) {
                throw drop.temporary()
                        ? CatalogErrors.noFunction(name)
                        : Condition.UNRESOLVED_ROUTINE.error("There is no function named %s.", name);
            }
        } else if (drop.temporary()) {
            commands.session.views().dropFunction(name.name());
        } else {
            commands.store().dropFunction(name);
        }
    }

    private QualifiedName nameOf(List<String> written, boolean temporary) {
        if (temporary && written.size() > 1) {
            throw Condition.INVALID_SQL_SYNTAX.error("The name of a temporary function has one part.");
        }
        return commands.qualify(written);
    }

    private boolean exists(QualifiedName name, boolean temporary) {
        if (temporary) {
            return commands.session.views().function(name.name()).isPresent();
        }
        requireNonNull(commands.database(List.of(name.database())));
        return commands.store().function(name).isPresent();
    }
}
