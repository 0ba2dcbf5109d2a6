package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.parser.SqlGrammar.FromContext;
import dev.mullion.planner.parser.SqlGrammar.InsertTargetContext;
import dev.mullion.planner.parser.SqlGrammar.InsertsContext;
import dev.mullion.planner.parser.SqlGrammar.NamedQueryContext;
import dev.mullion.planner.parser.SqlGrammar.PartitionSpecContext;
import dev.mullion.planner.parser.SqlGrammar.PartitionValueContext;
import dev.mullion.planner.parser.SqlGrammar.SharingInsertContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds INSERT statements from their parse trees. */
record InsertBuilder(Source source, RelationBuilder relations) {
    Statement.Inserts inserts(InsertsContext tree) {
        return new Statement.Inserts(
                tree.from() == null
                        ? tree.insert().stream()
                                .map(insert -> insert(
                                        insert.insertTarget(), insert.namedQuery(), relations.query(insert.query())))
                                .toList()
                        : tree.sharingInsert().stream()
                                .map(insert ->
                                        insert(insert.insertTarget(), tree.namedQuery(), query(insert, tree.from())))
                                .toList());
    }

    private Relation query(SharingInsertContext tree, FromContext shared) {
        return new OrganizationBuilder(source, relations.expressions())
                .organized(relations.select(tree.select(), shared), tree.organization(), source.at(tree.select()));
    }

    private Statement.Insert insert(InsertTargetContext tree, List<NamedQueryContext> named, Relation query) {
        return new Statement.Insert(
                tree.DIRECTORY() == null ? table(tree) : directory(tree),
                named.isEmpty()
                        ? query
                        : new Relation.With(relations.namedQueries(named, false), query, source.at(named.getFirst())),
                source.at(tree.dottedName() == null ? tree : tree.dottedName()));
    }

    private InsertTarget table(InsertTargetContext tree) {
        if (tree.ifNotExists() != null
                && (tree.OVERWRITE() == null
                        || tree.partitionSpec().partitionValue().stream()
                                .anyMatch(value -> value.expression() == null))) {
            throw Condition.INVALID_SQL_SYNTAX
                    .error("IF NOT EXISTS needs OVERWRITE, and a value for each partition column.")
                    .at(source.at(tree.ifNotExists()));
        }
        List<Expr.Name> columns = tree.names() == null
                ? List.of()
                : tree.names().name().stream()
                        .map(name -> new Expr.Name(List.of(Names.of(name)), source.at(name)))
                        .toList();
        return new InsertTarget.Table(
                Names.of(tree.dottedName().name()),
                tree.OVERWRITE() != null,
                partition(tree.partitionSpec()),
                columns,
                tree.BY() != null,
                tree.ifNotExists() != null);
    }

    List<InsertTarget.Partition> partition(@Nullable PartitionSpecContext tree) {
        return tree == null
                ? List.of()
                : tree.partitionValue().stream().map(this::partition).toList();
    }

    private InsertTarget.Partition partition(PartitionValueContext tree) {
        Expr value = tree.expression() == null ? null : relations.expressions().expression(tree.expression());
        return new InsertTarget.Partition(Names.of(tree.name()), value, source.at(tree));
    }

    private InsertTarget directory(InsertTargetContext tree) {
        Map<String, String> options = new HashMap<>(new TableClausesBuilder(new CommandBuilder(source, relations))
                .hiveOptions(tree.rowFormat(), tree.storedAs()));
        Options.all(tree.optionList(), source)
                .forEach((key, value) -> options.put(key.toLowerCase(Locale.ROOT), value));
        if (options.containsKey("path") == (tree.path != null)) {
            throw ParseConditions.PARSE_SYNTAX_ERROR
                    .error("Name the folder once: after DIRECTORY, or as the option path.")
                    .at(source.at(tree.DIRECTORY().getSymbol()));
        }
        if (tree.path != null) {
            options.put("path", LiteralBuilder.string(tree.path));
        }
        return new InsertTarget.Directory(
                tree.USING() == null
                        ? "hive"
                        : String.join(".", Names.of(tree.dottedName().name())).toLowerCase(Locale.ROOT),
                options);
    }
}
