package dev.mullion.connector.jdbc.dialect;

import java.util.List;

/** Derby and DB2, which rename tables in their own words. */
final class Derby extends Dialect {
    private static final long serialVersionUID = 1;

    @Override
    public List<String> rename(List<Dialect.Renaming> renamings) {
        return renamings.stream()
                .map(each ->
                        "RENAME TABLE " + each.from().sql() + " TO " + each.to().unqualified())
                .toList();
    }
}
