package dev.vonk.connect.service;

import com.google.protobuf.ByteString;
import dev.vonk.connect.session.ClientSession;
import dev.vonk.connect.session.Sessions;
import dev.vonk.connect.translate.Artifacts;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.connect.translate.Uploads;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.spark.connect.proto.AddArtifactsRequest;
import org.apache.spark.connect.proto.AddArtifactsResponse;
import org.apache.spark.connect.proto.ArtifactStatusesResponse;
import org.jspecify.annotations.Nullable;

/// One AddArtifacts call. Clients upload files for their functions this way, and local data once it is too large
/// to send with every plan.
final class ArtifactUpload implements Exchange.Handler {
    private static final String CACHE = "cache/";

    private final Sessions sessions;
    private final Exchange exchange;
    private final AddArtifactsResponse.Builder response = AddArtifactsResponse.newBuilder();
    private @Nullable Unfinished unfinished;

    private static final class Unfinished {
        final String name;
        long chunksLeft;
        ByteString data = ByteString.EMPTY;

        Unfinished(String name, long chunks) {
            this.name = name;
            this.chunksLeft = chunks;
        }
    }

    ArtifactUpload(Sessions sessions, Exchange exchange) {
        this.sessions = sessions;
        this.exchange = exchange;
    }

    static ArtifactStatusesResponse statuses(List<String> names, ClientSession session) {
        ArtifactStatusesResponse.Builder statuses = ArtifactStatusesResponse.newBuilder()
                .setSessionId(session.id())
                .setServerSideSessionId(session.serverSideId());
        for (String name : names) {
            boolean exists =
                    name.startsWith(CACHE) && session.state().uploads().contains(name.substring(CACHE.length()));
            statuses.putStatuses(
                    name,
                    ArtifactStatusesResponse.ArtifactStatus.newBuilder()
                            .setExists(exists)
                            .build());
        }
        return statuses.build();
    }

    @Override
    public void onRequest(byte[] message) {
        AddArtifactsRequest request = Wire.decode(AddArtifactsRequest.parser(), message);
        ClientSession session = exchange.belongsTo(sessions.open(
                request.getUserContext(), request.getSessionId(), request.getClientObservedServerSideSessionId()));
        response.setSessionId(session.id()).setServerSideSessionId(session.serverSideId());
        switch (request.getPayloadCase()) {
            case BATCH -> {
                for (AddArtifactsRequest.SingleChunkArtifact artifact :
                        request.getBatch().getArtifactsList()) {
                    begin(artifact.getName(), 1);
                    append(artifact.getData(), session);
                }
            }
            case BEGIN_CHUNK -> {
                begin(request.getBeginChunk().getName(), request.getBeginChunk().getNumChunks());
                append(request.getBeginChunk().getInitialChunk(), session);
            }
            case CHUNK -> append(request.getChunk(), session);
            case PAYLOAD_NOT_SET -> throw Refusals.invalid("it holds no artifact");
        }
    }

    @Override
    public void onEnd() {
        requireFinished();
        exchange.send(response.build());
        exchange.complete();
    }

    private void begin(String name, long chunks) {
        requireFinished();
        if (!name.startsWith(CACHE)) {
            Artifacts.requireSupported(name);
        }
        unfinished = new Unfinished(name, chunks);
    }

    private void append(AddArtifactsRequest.ArtifactChunk chunk, ClientSession session) {
        Unfinished artifact = unfinished;
        if (artifact == null) {
            throw Refusals.invalid("a chunk belongs to no artifact");
        }
        CRC32 checksum = new CRC32();
        checksum.update(chunk.getData().toByteArray());
        if (checksum.getValue() != chunk.getCrc()) {
            throw Refusals.invalid("the upload of " + artifact.name + " was damaged on its way");
        }
        artifact.data = artifact.data.concat(chunk.getData());
        Uploads.requireRoomFor(artifact.data.size());
        artifact.chunksLeft--;
        if (artifact.chunksLeft <= 0) {
            if (artifact.name.startsWith(CACHE)) {
                session.state().uploads().put(artifact.name.substring(CACHE.length()), artifact.data.toByteArray());
            } else {
                session.state().artifacts().add(artifact.name, artifact.data.toByteArray());
            }
            response.addArtifacts(AddArtifactsResponse.ArtifactSummary.newBuilder()
                    .setName(artifact.name)
                    .setIsCrcSuccessful(true));
            unfinished = null;
        }
    }

    private void requireFinished() {
        if (unfinished != null) {
            throw Refusals.invalid("the upload of " + unfinished.name + " was cut short");
        }
    }
}
