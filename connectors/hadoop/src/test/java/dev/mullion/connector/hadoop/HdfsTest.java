package dev.mullion.connector.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class HdfsTest extends StoreContract {
    @Override
    String root() throws IOException {
        return Servers.hdfsRoot();
    }

    @Test
    void aPathWithoutAServerLiesOnTheDefaultOne() throws IOException {
        put("a.csv", "n\n1\n");
        String query = "SELECT * FROM 'hdfs://" + base.substring(root().length()) + "/a.csv'";
        refused(query, "fs.defaultFS");
        run("SET spark.hadoop.fs.defaultFS=" + root());
        assertThat(rows(query)).containsExactly("1");
        assertThat(rows(query.replace("///", "/"))).containsExactly("1");
    }

    @Test
    void aNameServiceIsFound() throws IOException {
        put("a.csv", "n\n1\n");
        run(
                "SET spark.hadoop.dfs.nameservices=main",
                "SET spark.hadoop.dfs.ha.namenodes.main=one,two",
                "SET spark.hadoop.dfs.namenode.rpc-address.main.one=127.0.0.1:" + Servers.closedPort(),
                "SET spark.hadoop.dfs.namenode.rpc-address.main.two=127.0.0.1:"
                        + Servers.hdfs().getNameNodePort(),
                "SET spark.hadoop.dfs.client.failover.proxy.provider.main="
                        + "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
        assertThat(rows("SELECT * FROM 'hdfs://main" + base.substring(root().length()) + "/a.csv'"))
                .containsExactly("1");
    }

    @Test
    void aServerThatIsDownIsNamed() throws IOException {
        String server = "hdfs://127.0.0.1:" + Servers.closedPort();
        refused("SELECT * FROM '" + server + "/a.csv'", "STORAGE_ERROR.UNREACHABLE", server);
    }

    @Test
    void aUserWhoMayOnlyReadCanRead() throws Exception {
        run("INSERT OVERWRITE DIRECTORY '$/open' USING csv SELECT 1");
        put("closed/a.csv", "2\n");
        Servers.hdfs()
                .getFileSystem()
                .setPermission(
                        new org.apache.hadoop.fs.Path(URI.create(base).getPath() + "/closed"), new FsPermission("700"));
        // A client acts for the user who made it, and other settings get another client.
        run("SET spark.hadoop.dfs.client.context=guest");
        UserGroupInformation.createRemoteUser("guest").doAs((PrivilegedExceptionAction<Object>) () -> {
            assertThat(rows("SELECT * FROM csv.`$/open`")).containsExactly("1");
            assertThat(rows("SELECT * FROM csv.`$/op*/{*/none,*.csv}`")).containsExactly("1");
            refused("SELECT * FROM csv.`$/closed`", "STORAGE_ERROR.ACCESS_DENIED", "/closed", "guest");
            refused("INSERT OVERWRITE DIRECTORY '$/open' USING csv SELECT 3", "STORAGE_ERROR.ACCESS_DENIED");
            return null;
        });
        assertThat(rows("SELECT * FROM csv.`$/open`")).containsExactly("1");
    }

    @Test
    void aNameThatHdfsForbidsIsAnError() {
        refused("INSERT OVERWRITE DIRECTORY '$/a:b' USING csv SELECT 1", "a:b", "not a valid DFS filename");
    }
}
