package dev.mullion.planner.catalog;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;

/** The errors about names that statements and every {@link Metastore} share. */
public final class CatalogErrors {
    public static final Condition DATABASE_EXISTS = new Condition("SCHEMA_ALREADY_EXISTS", "42P06");
    public static final Condition NO_TABLE = new Condition("TABLE_OR_VIEW_NOT_FOUND", "42P01");
    public static final Condition FUNCTION_EXISTS = new Condition("ROUTINE_ALREADY_EXISTS", "42723");

    public static final Condition NO_DATABASE = new Condition("SCHEMA_NOT_FOUND", "42704");
    public static final Condition NO_PARTITION = new Condition("PARTITIONS_NOT_FOUND", "428FT");
    public static final Condition CHANGED = new Condition("CONCURRENT_TABLE_CHANGE", "40001");

    private CatalogErrors() {}

    public static MullionException noDatabase(String name) {
        return NO_DATABASE
                .error("There is no database named %s.", QualifiedName.quoted(name))
                .hint("SHOW DATABASES lists them.");
    }

    public static MullionException databaseExists(String name) {
        return DATABASE_EXISTS.error("There is a database named %s already.", QualifiedName.quoted(name));
    }

    public static MullionException databaseNotEmpty(String name) {
        return new Condition("SCHEMA_NOT_EMPTY", "2BP01")
                .error("The database %s is not empty.", QualifiedName.quoted(name))
                .hint("CASCADE drops all that is in it.");
    }

    public static MullionException noTable(QualifiedName name) {
        return NO_TABLE.error("There is no table or view named %s.", name);
    }

    public static MullionException tableExists(QualifiedName name) {
        return Condition.TABLE_OR_VIEW_ALREADY_EXISTS.error("There is a table or view named %s already.", name);
    }

    public static MullionException noFunction(QualifiedName name) {
        return new Condition("ROUTINE_NOT_FOUND", "42883").error("There is no function named %s.", name);
    }

    public static MullionException functionExists(QualifiedName name) {
        return FUNCTION_EXISTS.error("There is a function named %s already.", name);
    }

    /** For a DROP or a replacement of the other kind. */
    public static MullionException wrongKind(String name, boolean isView) {
        return new Condition("WRONG_COMMAND_FOR_OBJECT_TYPE", "42809")
                .error("%s is a %s.", name, isView ? "view, not a table" : "table, not a view");
    }

    public static MullionException notTable(String name) {
        return new Condition("EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE", "42809")
                .error("This needs a stored table, which %s is not.", name);
    }

    public static MullionException notView(String name) {
        return new Condition("EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE", "42809")
                .error("This needs a view, but %s is a table.", name);
    }
}
