package dev.mullion.connect.request;

import dev.mullion.columns.setting.Jars;
import dev.mullion.connect.session.Artifacts;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Refusals;
import java.util.zip.CRC32;
import org.apache.spark.connect.proto.AddArtifactsRequest;
import org.apache.spark.connect.proto.AddArtifactsResponse;
import org.jspecify.annotations.Nullable;

/** One call that uploads artifacts: several small ones in a message, or a large one in chunks. */
public final class Upload implements AutoCloseable {
    private final ClientSession client;
    private final AddArtifactsResponse.Builder response = AddArtifactsResponse.newBuilder();
    private @Nullable Unfinished current;

    private static final class Unfinished {
        final String name;
        final Artifacts.Partial file;
        long missingChunks;
        boolean isIntact = true;

        Unfinished(String name, Artifacts.Partial file, long chunks) {
            this.name = name;
            this.file = file;
            missingChunks = chunks;
        }
    }

    public Upload(ClientSession client) {
        this.client = client;
    }

    public void take(AddArtifactsRequest request) {
        client.touch();
        try {
            read(request);
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    private void read(AddArtifactsRequest request) {
        switch (request.getPayloadCase()) {
            case BATCH ->
                request.getBatch().getArtifactsList().forEach(each -> begin(each.getName(), 0, 1, each.getData()));
            case BEGIN_CHUNK ->
                begin(
                        request.getBeginChunk().getName(),
                        request.getBeginChunk().getTotalBytes(),
                        request.getBeginChunk().getNumChunks(),
                        request.getBeginChunk().getInitialChunk());
            case CHUNK -> add(request.getChunk());
            case PAYLOAD_NOT_SET -> throw Refusals.unsupported("upload", request.getPayloadCase());
        }
    }

    private void begin(String name, long announcedBytes, long chunks, AddArtifactsRequest.ArtifactChunk first) {
        checkFinished();
        current = new Unfinished(name, client.artifacts().begin(name, announcedBytes), chunks);
        add(first);
    }

    private void add(AddArtifactsRequest.ArtifactChunk chunk) {
        Unfinished artifact = current;
        if (artifact == null) {
            throw Refusals.INVALID_PLAN.error("A chunk belongs to no artifact.");
        }
        byte[] bytes = chunk.getData().toByteArray();
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        artifact.isIntact &= checksum.getValue() == chunk.getCrc();
        artifact.file.append(bytes);
        if (--artifact.missingChunks <= 0) {
            response.addArtifactsBuilder().setName(artifact.name).setIsCrcSuccessful(artifact.isIntact);
            if (artifact.isIntact) {
                artifact.file.complete();
                addToClassPath(artifact.name);
            }
            close();
        }
    }

    private void addToClassPath(String name) {
        if (name.startsWith("jars/")) {
            String earlier = client.session().conf().get(Jars.KEY, "");
            client.session()
                    .conf()
                    .set(
                            Jars.KEY,
                            (earlier.isEmpty() ? "" : earlier + ",")
                                    + client.artifacts().path(name));
        }
    }

    private void checkFinished() {
        if (current != null) {
            String name = current.name;
            close();
            throw Refusals.INVALID_PLAN.error("The upload of %s is not complete.", name);
        }
    }

    public AddArtifactsResponse finish() {
        checkFinished();
        return response.setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId())
                .build();
    }

    /** Drops the artifact that is on its way. Those that are complete stay. */
    @Override
    public void close() {
        Unfinished artifact = current;
        current = null;
        if (artifact != null) {
            artifact.file.close();
        }
    }
}
