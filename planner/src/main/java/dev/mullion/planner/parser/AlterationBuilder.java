package dev.mullion.planner.parser;

import dev.mullion.planner.parser.SqlGrammar.AddColumnsContext;
import dev.mullion.planner.parser.SqlGrammar.AddPartitionsContext;
import dev.mullion.planner.parser.SqlGrammar.AlterColumnsContext;
import dev.mullion.planner.parser.SqlGrammar.AlterationContext;
import dev.mullion.planner.parser.SqlGrammar.ColumnChangeContext;
import dev.mullion.planner.parser.SqlGrammar.DropPartitionsContext;
import dev.mullion.planner.parser.SqlGrammar.NewPartitionContext;
import dev.mullion.planner.parser.SqlGrammar.RecoverPartitionsContext;
import dev.mullion.planner.parser.SqlGrammar.RedefineColumnContext;
import dev.mullion.planner.parser.SqlGrammar.RedefineViewContext;
import dev.mullion.planner.parser.SqlGrammar.RenameContext;
import dev.mullion.planner.parser.SqlGrammar.RenamePartitionContext;
import dev.mullion.planner.parser.SqlGrammar.SetLocationContext;
import dev.mullion.planner.parser.SqlGrammar.SetOptionsContext;
import dev.mullion.planner.parser.SqlGrammar.SetPropertiesContext;
import dev.mullion.planner.parser.SqlGrammar.UnsetPropertiesContext;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds what follows ALTER TABLE or ALTER VIEW and the name. */
record AlterationBuilder(CommandBuilder commands, List<String> name, boolean isView) {
    Command command(AlterationContext tree) {
        return switch (tree) {
            case RenameContext rename -> alter(new Command.Rename(CommandBuilder.name(rename.dottedName())));
            case SetPropertiesContext set ->
                alter(new Command.ChangeProperties(commands.properties(set.properties()), List.of()));
            case UnsetPropertiesContext unset ->
                alter(new Command.ChangeProperties(Map.of(), CommandBuilder.keys(unset.propertyKeys())));
            case RedefineViewContext redefine
            when isView -> new Command.RedefineView(name, commands.viewQuery(redefine.query()));
            default -> onTable(tree);
        };
    }

    private Command onTable(AlterationContext tree) {
        if (isView) {
            throw commands.invalid("A view cannot be altered in this way.", tree);
        }
        TableClausesBuilder clauses = new TableClausesBuilder(commands);
        return switch (tree) {
            case AddColumnsContext add -> alter(new Command.AddColumns(clauses.columns(add.columnDefinitions())));
            case AlterColumnsContext columns ->
                alter(new Command.ChangeColumns(columns.columnChange().stream()
                        .map(change -> change(change, clauses))
                        .toList()));
            case RedefineColumnContext redefine ->
                redefinition(Names.of(redefine.name()), clauses.column(redefine.columnDefinition()));
            case SetOptionsContext set -> alter(new Command.SetOptions(commands.properties(set.properties())));
            case SetLocationContext set -> alter(new Command.SetLocation(LiteralBuilder.string(set.stop)));
            case AddPartitionsContext add ->
                new Command.AddPartitions(
                        name,
                        add.ifNotExists() != null,
                        add.newPartition().stream().map(this::newPartition).toList());
            case DropPartitionsContext drop ->
                new Command.DropPartitions(
                        name,
                        drop.ifExists() != null,
                        drop.partitionSpec().stream().map(commands::partition).toList());
            case RenamePartitionContext rename ->
                new Command.RenamePartition(
                        name, commands.partition(rename.partitionSpec(0)), commands.partition(rename.partitionSpec(1)));
            case RecoverPartitionsContext recover -> new Command.Repair(name, true, false);
            default -> throw commands.invalid("A table cannot be altered in this way.", tree);
        };
    }

    private Command.ColumnChange change(ColumnChangeContext tree, TableClausesBuilder clauses) {
        String column = Names.of(tree.name());
        if (tree.comment() != null) {
            return new Command.ColumnComment(column, CommandBuilder.comment(tree.comment()));
        }
        if (tree.type() != null) {
            return new Command.ColumnShape(column, clauses.column(column, tree.type()));
        }
        return new Command.ColumnDefault(
                column, tree.expression() == null ? null : commands.source().textOf(tree.expression()));
    }

    /** Hive's CHANGE COLUMN leaves alone what it does not mention. */
    private Command redefinition(String column, CatalogColumn wanted) {
        List<Command.ColumnChange> changes = new ArrayList<>();
        changes.add(new Command.ColumnShape(column, wanted));
        if (wanted.comment() != null) {
            changes.add(new Command.ColumnComment(column, wanted.comment()));
        }
        if (wanted.defaultValue() != null) {
            changes.add(new Command.ColumnDefault(column, wanted.defaultValue()));
        }
        return alter(new Command.ChangeColumns(changes));
    }

    private Command.NewPartition newPartition(NewPartitionContext tree) {
        return new Command.NewPartition(
                commands.partition(tree.partitionSpec()),
                tree.location() == null ? null : LiteralBuilder.string(tree.stop));
    }

    private Command alter(Command.Alteration change) {
        return new Command.Alter(name, isView, change);
    }
}
