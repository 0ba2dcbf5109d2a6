import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Visits by page, through JDBC. Run it with {@code bin/mullion run examples/VisitsByJdbc.java}. */
public final class VisitsByJdbc {
    private VisitsByJdbc() {}

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:mullion:?spark.sql.session.timeZone=UTC");
                PreparedStatement query = connection.prepareStatement(
                        "SELECT page, count(*) AS visits FROM 'examples/visits.csv' WHERE page <> ? GROUP BY page ORDER BY page")) {
            query.setString(1, "/docs");
            ResultSet rows = query.executeQuery();
            while (rows.next()) {
                System.out.println(rows.getString("page") + " " + rows.getLong("visits"));
            }
        }
    }
}
