package dev.mullion.cli.submit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;

/** The folder that launch.py reads. Only its owner can open it, so the token is in no argument and no variable. */
record Handover(Path folder) implements AutoCloseable {
    static final String VARIABLE = "MULLION_SUBMIT_FOLDER";

    static Handover create() throws IOException {
        return new Handover(Files.createTempDirectory("mullion-submit-"));
    }

    void writeSettings(Map<String, String> settings) throws IOException {
        try (JsonGenerator json =
                new JsonFactory().createGenerator(Files.newOutputStream(folder.resolve("settings.json")))) {
            json.writeStartObject();
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                json.writeStringField(setting.getKey(), setting.getValue());
            }
            json.writeEndObject();
        }
    }

    /**
     * The client sends its own parameter {@code token} without TLS only to the name localhost, on whose IPv6 address anyone
     * could listen. Any other parameter becomes a header as it is.
     */
    void writeAddress(String host, int port, String token) throws IOException {
        String url = "sc://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        Path staged = Files.writeString(folder.resolve("staged"), url + "/;authorization=Bearer%20" + token);
        Files.move(staged, folder.resolve("address"), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        // It follows no symbolic link, so the user's own files stay.
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
