package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Statement;
import dev.mullion.session.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the INSERTs of one statement, with the steps that involve the catalog. */
public record InsertCommands(Commands commands) {
    public void execute(Statement.Inserts statement) {
        List<Statement.Insert> all = statement.all();
        List<Insertion> planned = commands.analyzer().analyze(statement);
        List<Insertion> wanted = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            Statement.Insert insert = all.get(index);
            List<Insertion> others = new ArrayList<>(planned);
            others.remove(index);
            try {
                if (!others.isEmpty()) {
                    overwrittenFolder(insert.target()).ifPresent(folder -> requireUnread(folder, others));
                }
                if (!isSkipped(insert.target())) {
                    wanted.add(planned.get(index));
                }
            } catch (MullionException error) {
                throw error.at(insert.position());
            }
        }
        if (!wanted.isEmpty()) {
            commands.insert(wanted);
        }
        all.forEach(insert -> keepPartition(insert.target()));
    }

    private boolean isSkipped(InsertTarget target) {
        return target instanceof InsertTarget.Table table
                && table.ifAbsent()
                && new TablePartitions(commands, commands.table(table.name())).has(table.partition());
    }

    /** As in Spark, a partition that is named in full exists afterwards, even if it got no rows. */
    private void keepPartition(InsertTarget target) {
        if (target instanceof InsertTarget.Table named
                && !named.partition().isEmpty()
                && commands.view(named.name()) instanceof View.Stored(CatalogTable table)
                && named.partition().stream()
                                .filter(part -> part.value() != null)
                                .count()
                        == table.partitionColumns().size()
                && !new TablePartitions(commands, table).has(named.partition())) {
            commands.execute(new Command.AddPartitions(
                    named.name(), true, List.of(new Command.NewPartition(named.partition(), null))));
        }
    }

    private Optional<Path> overwrittenFolder(InsertTarget target) {
        String location = switch (target) {
            case InsertTarget.Directory directory -> directory.options().get("path");
            case InsertTarget.Table table
            when table.overwrite() ->
                switch (commands.view(table.name())) {
                    case View.Stored(CatalogTable stored) -> stored.storage().location();
                    case View.OfTable(TableSpec spec) -> spec.options().get("path");
                    default -> null;
                };
            case InsertTarget.Table appended -> null;
        };
        return Optional.ofNullable(location).map(TableFiles.get()::pathOf);
    }

    /** The tables of one job commit each on its own, so one must not delete what another's query still reads. */
    private static void requireUnread(Path folder, List<Insertion> others) {
        if (others.stream()
                .flatMap(other -> Sources.filesOf(other.rows()).stream())
                .anyMatch(file -> TableFiles.get().holds(folder, file))) {
            throw Condition.UNSUPPORTED_OVERWRITE_PATH
                    .error("This INSERT overwrites %s, which another one of the statement reads.", folder)
                    .hint("Run them one after the other.");
        }
    }
}
