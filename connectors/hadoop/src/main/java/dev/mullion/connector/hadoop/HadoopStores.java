package dev.mullion.connector.hadoop;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.location.RemoteStore;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gives all sessions with the same settings one client for each store. */
public final class HadoopStores implements RemoteStore.Provider {
    /** A server sees many sessions, each perhaps with keys of its own. A client that drops out closes once it is unused. */
    private static final int MOST_CLIENTS = 32;

    private record Key(String root, Map<String, String> settings) {}

    private final LinkedHashMap<Key, HadoopStore> clients = new LinkedHashMap<>();

    @Override
    public Map<String, String> settingsOf(Settings session) {
        return HadoopSettings.of(session, System.getenv());
    }

    @Override
    public synchronized RemoteStore connect(String root, Map<String, String> settings) {
        Key key = new Key(root, settings);
        HadoopStore client = clients.computeIfAbsent(key, first -> new HadoopStore(root, settings));
        clients.putLast(key, client);
        if (clients.size() > MOST_CLIENTS) {
            clients.pollFirstEntry();
        }
        return client;
    }
}
