package dev.mullion.connect.request;

import dev.mullion.columns.setting.Jars;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Refusals;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.apache.spark.connect.proto.AddArtifactsRequest;
import org.apache.spark.connect.proto.AddArtifactsResponse;
import org.jspecify.annotations.Nullable;

/** One call that uploads artifacts: several small ones in a message, or a large one in chunks. */
public final class Upload {
    private final ClientSession client;
    private final AddArtifactsResponse.Builder response = AddArtifactsResponse.newBuilder();
    private @Nullable Unfinished current;

    private static final class Unfinished {
        final String name;
        final Path file;
        long missingChunks;
        boolean isIntact = true;

        Unfinished(String name, Path file, long chunks) {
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
        switch (request.getPayloadCase()) {
            case BATCH ->
                request.getBatch().getArtifactsList().forEach(each -> begin(each.getName(), 1, each.getData()));
            case BEGIN_CHUNK ->
                begin(
                        request.getBeginChunk().getName(),
                        request.getBeginChunk().getNumChunks(),
                        request.getBeginChunk().getInitialChunk());
            case CHUNK -> add(request.getChunk());
            case PAYLOAD_NOT_SET -> throw Refusals.unsupported("upload", request.getPayloadCase());
        }
    }

    private void begin(String name, long chunks, AddArtifactsRequest.ArtifactChunk first) {
        checkFinished();
        client.artifacts().path(name);
        current = new Unfinished(name, client.artifacts().newPartial(), chunks);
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
        client.artifacts().append(artifact.file, bytes);
        if (--artifact.missingChunks <= 0) {
            current = null;
            response.addArtifactsBuilder().setName(artifact.name).setIsCrcSuccessful(artifact.isIntact);
            if (artifact.isIntact) {
                client.artifacts().complete(artifact.file, artifact.name);
                addToClassPath(artifact.name);
            }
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
            throw Refusals.INVALID_PLAN.error("The upload of %s is not complete.", current.name);
        }
    }

    public AddArtifactsResponse finish() {
        checkFinished();
        return response.setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId())
                .build();
    }
}
