package dev.mullion.driver.metadata;

import static java.util.Map.entry;

import dev.mullion.planner.parser.SqlParser;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The answers of {@link DatabaseMetaData} that never vary, by the method's name. A question that is not here is answered
 * with false, or with the 0 that stands for no limit.
 */
final class Capabilities {
    static final Set<String> TRUE = words("""
            allTablesAreSelectable isCatalogAtStart nullPlusNonNullIsNull nullsAreSortedLow storesMixedCaseIdentifiers
            storesMixedCaseQuotedIdentifiers supportsAlterTableWithAddColumn supportsBatchUpdates
            supportsCatalogsInDataManipulation supportsCatalogsInTableDefinitions supportsColumnAliasing
            supportsCorrelatedSubqueries supportsExpressionsInOrderBy supportsFullOuterJoins supportsGroupBy
            supportsGroupByBeyondSelect supportsGroupByUnrelated supportsLikeEscapeClause supportsLimitedOuterJoins
            supportsNonNullableColumns supportsOpenCursorsAcrossCommit supportsOpenStatementsAcrossCommit
            supportsOrderByUnrelated supportsOuterJoins supportsSchemasInDataManipulation supportsSchemasInTableDefinitions
            supportsSubqueriesInComparisons supportsSubqueriesInExists supportsSubqueriesInIns supportsTableCorrelationNames
            supportsUnion supportsUnionAll usesLocalFilePerTable usesLocalFiles""");

    /** Those of Mullion's keywords that SQL:2003 has too, which JDBC wants left out. */
    private static final Set<String> STANDARD_KEYWORDS = words("""
            ADD ALL ALTER AND ARRAY AS ASC BEGIN BETWEEN BOTH BY CASCADE CASE CATALOG COLUMN CONSTRAINT CREATE CROSS CUBE
            CURRENT DATA DAY DEFAULT DEFINED DESC DESCRIBE DISTINCT DROP ELSE END ESCAPE EXCEPT EXCLUDE EXECUTE EXISTS
            EXTERNAL FALSE FILTER FIRST FOLLOWING FOR FROM FULL FUNCTION GLOBAL GROUP GROUPING HAVING HOUR IN INNER INSERT
            INTERSECT INTERVAL INTO IS JOIN KEY LAST LATERAL LEADING LEFT LEVEL LIKE LOCAL MAP MAX MINUTE MONTH NAME NATURAL
            NOT NULL NULLS OF ON OPTIONS OR ORDER OUT OUTER OVER PARTITION PLACING POSITION PRECEDING PRIMARY RANGE
            RECURSIVE REPEATABLE RESTRICT RIGHT ROLLUP ROW ROWS SCHEMA SECOND SELECT SET SETS STATEMENT SYSTEM TABLE
            TABLESAMPLE TEMPORARY THEN TIME TO TRAILING TRIM TRUE TYPE UNBOUNDED UNION UNKNOWN USER USING VALUES VIEW WHEN
            WHERE WINDOW WITH WITHIN WITHOUT YEAR ZONE""");

    static final Map<String, Object> OTHERS = Map.ofEntries(
            entry("getDatabaseProductName", "Mullion"),
            entry("getDatabaseProductVersion", Release.VERSION),
            entry("getDatabaseMajorVersion", Release.major()),
            entry("getDatabaseMinorVersion", Release.minor()),
            entry("getDriverName", "Mullion JDBC driver"),
            entry("getDriverVersion", Release.VERSION),
            entry("getDriverMajorVersion", Release.major()),
            entry("getDriverMinorVersion", Release.minor()),
            entry("getJDBCMajorVersion", 4),
            entry("getJDBCMinorVersion", 2),
            entry("getUserName", System.getProperty("user.name")),
            entry("getIdentifierQuoteString", "`"),
            entry("getSearchStringEscape", "\\"),
            entry("getExtraNameCharacters", ""),
            entry("getCatalogSeparator", "."),
            entry("getCatalogTerm", "catalog"),
            entry("getSchemaTerm", "database"),
            entry("getProcedureTerm", "procedure"),
            entry("getMaxLogicalLobSize", 0L),
            entry("getResultSetHoldability", ResultSet.HOLD_CURSORS_OVER_COMMIT),
            entry("getRowIdLifetime", RowIdLifetime.ROWID_UNSUPPORTED),
            entry("getSQLStateType", DatabaseMetaData.sqlStateSQL),
            entry("getSQLKeywords", keywords()),
            // The functions of the Open Group's lists that are built in under those names.
            entry(
                    "getNumericFunctions",
                    "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN"),
            entry(
                    "getStringFunctions",
                    "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,OCTET_LENGTH,POSITION,REPEAT,REPLACE,RIGHT,RTRIM,SOUNDEX,SPACE,SUBSTRING,UCASE"),
            entry("getSystemFunctions", "IFNULL,USER"),
            entry(
                    "getTimeDateFunctions",
                    "CURDATE,CURRENT_DATE,CURRENT_TIMESTAMP,DAYNAME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,EXTRACT,HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,YEAR"));

    private Capabilities() {}

    private static String keywords() {
        return SqlParser.keywords().stream()
                .filter(word -> !STANDARD_KEYWORDS.contains(word))
                .sorted()
                .collect(Collectors.joining(","));
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
