package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.DUPLICATE_KEY;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.Field;
import dev.mullion.planner.parser.SqlGrammar.CommentContext;
import dev.mullion.planner.parser.SqlGrammar.ComputedColumnContext;
import dev.mullion.planner.parser.SqlGrammar.CreateTableContext;
import dev.mullion.planner.parser.SqlGrammar.KeyContext;
import dev.mullion.planner.parser.SqlGrammar.MetadataContext;
import dev.mullion.planner.parser.SqlGrammar.NameContext;
import dev.mullion.planner.parser.SqlGrammar.OptionContext;
import dev.mullion.planner.parser.SqlGrammar.StoredColumnContext;
import dev.mullion.planner.parser.SqlGrammar.TableElementContext;
import dev.mullion.planner.parser.SqlGrammar.TableKeyContext;
import dev.mullion.planner.parser.SqlGrammar.WatermarkContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.TableDefinition;
import dev.mullion.planner.syntax.TableDefinition.Computed;
import dev.mullion.planner.syntax.TableDefinition.EventTime;
import dev.mullion.planner.syntax.TableDefinition.Metadata;
import dev.mullion.planner.syntax.TableDefinition.Option;
import dev.mullion.planner.syntax.TableDefinition.Stored;
import dev.mullion.planner.syntax.TableDefinition.TableColumn;
import dev.mullion.time.Micros;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the definition of one table from its CREATE TABLE. */
final class TableBuilder {
    private final Source source;
    private final ExpressionBuilder expressions;
    private final TypeBuilder types;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<Expr.Name> primaryKey = new ArrayList<>();
    private @Nullable EventTime eventTime;

    TableBuilder(Source source, ExpressionBuilder expressions) {
        this.source = source;
        this.expressions = expressions;
        types = new TypeBuilder(source);
    }

    TableDefinition table(CreateTableContext tree) {
        Position position = source.at(tree.dottedName());
        if (tree.dottedName().name().size() > 1) {
            throw UnsupportedSyntax.error("A table in a database", position).hint("Give the table a name of one part.");
        }
        tree.tableElement().forEach(this::add);
        return new TableDefinition(
                Names.of(tree.dottedName().name(0)), columns, eventTime, primaryKey, options(tree), position);
    }

    private void add(TableElementContext element) {
        switch (element) {
            case StoredColumnContext stored -> addStored(stored);
            case ComputedColumnContext computed ->
                columns.add(new Computed(
                        Names.of(computed.name()),
                        expressions.expression(computed.expression()),
                        source.textOf(computed.expression()),
                        comment(computed.comment()),
                        source.at(computed.name())));
            case TableKeyContext key -> setKey(key.key(), key.names().name(), key.ENFORCED() != null);
            case WatermarkContext watermark -> setEventTime(watermark);
            default -> throw new IllegalStateException(element.getText());
        }
    }

    private void addStored(StoredColumnContext tree) {
        Field field = new Field(Names.of(tree.name()), types.type(tree.type()), tree.notNull == null);
        Metadata metadata = tree.metadata() == null ? null : metadata(tree.metadata(), field.name());
        columns.add(new Stored(
                field, types.precision(tree.type()), metadata, comment(tree.comment()), source.at(tree.name())));
        if (tree.key() != null) {
            setKey(tree.key(), List.of(tree.name()), tree.ENFORCED() != null);
        }
    }

    private static Metadata metadata(MetadataContext tree, String column) {
        String key = tree.STRING() == null
                ? column
                : LiteralBuilder.string(tree.STRING().getSymbol());
        return new Metadata(key, tree.VIRTUAL() != null);
    }

    private void setKey(KeyContext key, List<NameContext> names, boolean notEnforced) {
        if (!primaryKey.isEmpty()) {
            throw Condition.INVALID_SQL_SYNTAX
                    .error("A table has only one primary key.")
                    .at(source.at(key));
        }
        if (!notEnforced) {
            throw UnsupportedSyntax.error("An enforced primary key", source.at(key))
                    .hint("Write NOT ENFORCED after it.");
        }
        names.forEach(name -> primaryKey.add(name(name)));
    }

    private void setEventTime(WatermarkContext tree) {
        if (eventTime != null) {
            throw Condition.INVALID_SQL_SYNTAX
                    .error("A table has only one watermark.")
                    .at(source.at(tree));
        }
        Expr value = expressions.expression(tree.expression());
        eventTime = new EventTime(
                name(tree.time),
                value instanceof Expr.Call call && call.name().equals("withoffset") ? delayed(call) : value,
                source.textOf(tree.expression()));
    }

    /** {@code withOffset(time, milliseconds)} is the older spelling of the time less that delay. */
    private static Expr delayed(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        if (arguments.size() == 2
                && arguments.getLast() instanceof Expr.Literal literal
                && literal.value() instanceof Integer millis
                && millis >= 0) {
            Expr delay =
                    new Expr.Literal(millis * Micros.PER_MILLISECOND, DayTimeType.DAY_TO_SECOND, literal.position());
            return new Expr.Call("-", List.of(arguments.getFirst(), delay), call.position());
        }
        throw Condition.INVALID_SQL_SYNTAX
                .error("withOffset takes a column and a delay of 0 to %d milliseconds.", Integer.MAX_VALUE)
                .at(call.position());
    }

    private Map<String, Option> options(CreateTableContext tree) {
        Map<String, Option> options = new LinkedHashMap<>();
        for (OptionContext option : tree.option()) {
            String written = Options.key(option);
            String key = written.equalsIgnoreCase("type") || written.equalsIgnoreCase(TableDefinition.CONNECTOR)
                    ? TableDefinition.CONNECTOR
                    : written;
            if (options.put(key, new Option(Options.value(option), source.at(option))) != null) {
                throw DUPLICATE_KEY.error("The option %s is given twice.", key).at(source.at(option));
            }
        }
        if (!options.containsKey(TableDefinition.CONNECTOR)) {
            throw Condition.INVALID_SQL_SYNTAX
                    .error("The options do not name a connector.")
                    .at(source.at(tree.WITH().getSymbol()))
                    .hint("Add one such as 'connector' = 'filesystem'.");
        }
        return options;
    }

    private Expr.Name name(NameContext name) {
        return new Expr.Name(List.of(Names.of(name)), source.at(name));
    }

    private static @Nullable String comment(@Nullable CommentContext comment) {
        return comment == null ? null : LiteralBuilder.string(comment.stop);
    }
}
