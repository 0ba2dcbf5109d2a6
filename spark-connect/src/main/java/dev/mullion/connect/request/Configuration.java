package dev.mullion.connect.request;

import dev.mullion.RuntimeConfig;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Refusals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ConfigResponse;
import org.apache.spark.connect.proto.KeyValue;
import org.jspecify.annotations.Nullable;

/** {@code spark.conf}. */
public final class Configuration {
    private static final Properties DEFAULTS = defaults();

    private final ClientSession client;
    private final RuntimeConfig conf;
    private final ConfigResponse.Builder response = ConfigResponse.newBuilder();

    public Configuration(ClientSession client) {
        this.client = client;
        conf = client.session().conf();
    }

    private static Properties defaults() {
        try (InputStream file = Configuration.class.getResourceAsStream("defaults.properties")) {
            Properties values = new Properties();
            values.load(file);
            return values;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public ConfigResponse answer(ConfigRequest.Operation call) {
        switch (call.getOpTypeCase()) {
            case SET ->
                call.getSet()
                        .getPairsList()
                        .forEach(pair -> set(pair, call.getSet().getSilent()));
            case UNSET -> call.getUnset().getKeysList().forEach(key -> change(() -> conf.unset(key)));
            case GET ->
                call.getGet().getKeysList().forEach(key -> add(key, inForce(key).orElseGet(() -> conf.get(key))));
            case GET_OPTION ->
                call.getGetOption()
                        .getKeysList()
                        .forEach(key -> add(key, inForce(key).orElse(null)));
            case GET_WITH_DEFAULT -> {
                Map<String, String> set = conf.getAll();
                call.getGetWithDefault()
                        .getPairsList()
                        .forEach(pair -> add(
                                pair.getKey(),
                                set.getOrDefault(pair.getKey(), pair.hasValue() ? pair.getValue() : null)));
            }
            case GET_ALL ->
                conf.getAll().forEach((key, value) -> {
                    if (key.startsWith(call.getGetAll().getPrefix())) {
                        add(key.substring(call.getGetAll().getPrefix().length()), value);
                    }
                });
            case IS_MODIFIABLE ->
                call.getIsModifiable()
                        .getKeysList()
                        .forEach(key -> add(
                                key,
                                String.valueOf(key.matches("(spark\\.sql|mullion)\\..*")
                                        && inForce(key).isPresent())));
            case OPTYPE_NOT_SET -> throw Refusals.unsupported("call", call.getOpTypeCase());
        }
        return response.setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId())
                .build();
    }

    /** The options of a session's builder are set silently, and one that is refused only gives a warning. */
    private void set(KeyValue pair, boolean isSilent) {
        try {
            if (!pair.hasValue()) {
                throw Condition.INVALID_PARAMETER_VALUE.error("The setting %s needs a value.", pair.getKey());
            }
            change(() -> conf.set(pair.getKey(), pair.getValue()));
        } catch (MullionException refused) {
            if (!isSilent) {
                throw refused;
            }
            response.addWarnings(pair.getKey() + " was not set. " + refused.getMessage());
        }
    }

    private void change(Runnable change) {
        change.run();
        client.steps().forgetAll();
    }

    private Optional<String> inForce(String key) {
        return conf.getOption(key).or(() -> Optional.ofNullable(DEFAULTS.getProperty(key)));
    }

    private void add(String key, @Nullable String value) {
        KeyValue.Builder pair = response.addPairsBuilder().setKey(key);
        if (value != null) {
            pair.setValue(value);
        }
    }
}
