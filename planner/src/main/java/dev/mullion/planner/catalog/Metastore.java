package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Keeps databases, tables, views and functions beyond the session. Any thread may call it, and all names are in lower case.
 * Callers check names first, but another process may get in between, so a store throws the {@link CatalogErrors} too.
 */
public interface Metastore extends AutoCloseable {
    /** Sorted, with {@link Database#DEFAULT} among them. */
    List<String> databases();

    Optional<Database> database(String name);

    /** Chooses the location if there is none. */
    void createDatabase(Database database);

    /** Changes the comment and the properties. */
    default void alterDatabase(String name, UnaryOperator<Database> change) {
        throw Condition.UNSUPPORTED_FEATURE.error("The databases of this metastore cannot be altered.");
    }

    /** Without {@code cascade}, a database that holds tables or functions is an error. */
    void dropDatabase(String name, boolean cascade);

    /** The names of the tables and views, sorted. */
    List<String> tables(String database);

    /** A table of files comes with its location. */
    Optional<CatalogTable> table(QualifiedName name);

    /**
     * Stores a table or view, and chooses the location of a managed table that has none.
     *
     * @param replace whether it takes the place of one of that name, which stays whole if this fails
     * @param fill called once, to write the first rows, if any, to the location of the table that it is given. That may be a
     *     hidden folder which is moved afterwards. It calls none of this store's methods for the new table, so a store that
     *     tracks partitions adds those that {@code fill} gives back.
     */
    void createTable(CatalogTable table, boolean replace, Filling fill);

    /** Changes columns, properties, the comment or a view's text. The name and the location stay. */
    void alterTable(QualifiedName name, UnaryOperator<CatalogTable> change);

    /** Points an external table at another folder. No file moves, and its partitions stay where they are. */
    default void setLocation(QualifiedName name, String location) {
        throw Condition.UNSUPPORTED_FEATURE.error("SET LOCATION is not supported for the tables of this metastore.");
    }

    /** A managed table's files move with it. */
    void renameTable(QualifiedName name, QualifiedName newName);

    /** Also removes the files of a managed table, and never those of an external one. */
    void dropTable(QualifiedName name);

    /** The partitions of a partitioned table, or empty if they are simply the folders under its location. */
    default Optional<List<Partition>> partitions(CatalogTable table) {
        return Optional.empty();
    }

    /** Where {@link #partitions} are tracked: called by ADD PARTITION and REPAIR, and as a write commits. Known ones stay as they are. */
    default void addPartitions(CatalogTable table, List<Partition> partitions) {}

    /** Where {@link #partitions} are tracked: forgets them, and removes their files if the table is managed. */
    default void dropPartitions(CatalogTable table, List<Partition> partitions) {}

    /** Does some short work on the table's files, while no one can drop, rename or replace it, if the store can see to that. */
    default <T> T whileUnchanged(CatalogTable table, Supplier<T> work) {
        return work.get();
    }

    /** Refuses a table whose files a write would spoil for other programs. */
    default void requireWritable(CatalogTable table) {}

    /** Called before the files of the table, and of these partitions, change. Hive answers some queries from its counts. */
    default void forgetStatistics(CatalogTable table, List<Partition> partitions) {}

    /** Sorted. */
    List<String> functions(String database);

    Optional<CatalogFunction> function(QualifiedName name);

    void createFunction(CatalogFunction function, boolean replace);

    void dropFunction(QualifiedName name);

    @Override
    default void close() {}

    /** Writes a new table's first rows. */
    interface Filling {
        Filling NONE = table -> List.of();

        /** Gives the partitions that got rows, each in its folder under the table's location. */
        List<Partition> writeTo(CatalogTable table);
    }
}
