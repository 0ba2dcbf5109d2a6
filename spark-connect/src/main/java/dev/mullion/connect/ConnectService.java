package dev.mullion.connect;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connect.request.Analysis;
import dev.mullion.connect.request.Configuration;
import dev.mullion.connect.request.Execution;
import dev.mullion.connect.request.Upload;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.session.Operations;
import dev.mullion.connect.session.Sessions;
import dev.mullion.connect.value.Errors;
import dev.mullion.connect.value.Refusals;
import dev.mullion.session.Faults;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.connect.proto.AddArtifactsRequest;
import org.apache.spark.connect.proto.AddArtifactsResponse;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanResponse;
import org.apache.spark.connect.proto.ArtifactStatusesRequest;
import org.apache.spark.connect.proto.ArtifactStatusesResponse;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ConfigResponse;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.FetchErrorDetailsRequest;
import org.apache.spark.connect.proto.FetchErrorDetailsResponse;
import org.apache.spark.connect.proto.InterruptRequest;
import org.apache.spark.connect.proto.InterruptResponse;
import org.apache.spark.connect.proto.ReattachExecuteRequest;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.apache.spark.connect.proto.ReleaseExecuteResponse;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.ReleaseSessionResponse;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.UserContext;
import org.jspecify.annotations.Nullable;

/** The protocol's methods. Each finds its session, and turns a failure into the status that the client expects. */
final class ConnectService extends SparkConnectServiceGrpc.SparkConnectServiceImplBase {
    private final Sessions sessions;
    private final Executor threads;

    ConnectService(Sessions sessions, Executor threads) {
        this.sessions = sessions;
        this.threads = threads;
    }

    /** The plan runs on a thread of its own, since this one must return before gRPC says that the client wants more. */
    @Override
    public void executePlan(ExecutePlanRequest call, StreamObserver<ExecutePlanResponse> stream) {
        inSession(
                call.getUserContext(),
                call.getSessionId(),
                call.getClientObservedServerSideSessionId(),
                stream,
                client -> {
                    String id = call.hasOperationId()
                            ? call.getOperationId()
                            : UUID.randomUUID().toString();
                    Operations.Operation operation = client.operations().add(id, call.getTagsList());
                    Responses responses =
                            new Responses(client, operation, (ServerCallStreamObserver<ExecutePlanResponse>) stream);
                    threads.execute(() -> guarded(stream, client::keepError, () -> {
                        operation.run(() -> new Execution(client, responses::send).run(call));
                        responses.complete();
                    }));
                });
    }

    @Override
    public void analyzePlan(AnalyzePlanRequest call, StreamObserver<AnalyzePlanResponse> stream) {
        inSession(
                call.getUserContext(),
                call.getSessionId(),
                call.getClientObservedServerSideSessionId(),
                stream,
                client -> reply(stream, new Analysis(client).answer(call)));
    }

    @Override
    public void config(ConfigRequest call, StreamObserver<ConfigResponse> stream) {
        inSession(
                call.getUserContext(),
                call.getSessionId(),
                call.getClientObservedServerSideSessionId(),
                stream,
                client -> reply(stream, new Configuration(client).answer(call.getOperation())));
    }

    @Override
    public StreamObserver<AddArtifactsRequest> addArtifacts(StreamObserver<AddArtifactsResponse> stream) {
        return new StreamObserver<>() {
            private @Nullable Upload upload;
            private boolean isIntact = true;

            @Override
            public void onNext(AddArtifactsRequest call) {
                isIntact = isIntact
                        && guarded(stream, ConnectService::forget, () -> {
                            if (upload == null) {
                                upload = new Upload(sessions.open(
                                        call.getUserContext().getUserId(),
                                        call.getSessionId(),
                                        call.getClientObservedServerSideSessionId()));
                            }
                            upload.take(call);
                        });
            }

            @Override
            public void onError(Throwable clientIsGone) {
                if (upload != null) {
                    upload.close();
                }
            }

            @Override
            public void onCompleted() {
                if (isIntact) {
                    guarded(
                            stream,
                            ConnectService::forget,
                            () -> reply(
                                    stream,
                                    upload == null ? AddArtifactsResponse.getDefaultInstance() : upload.finish()));
                }
            }
        };
    }

    @Override
    public void artifactStatus(ArtifactStatusesRequest call, StreamObserver<ArtifactStatusesResponse> stream) {
        inSession(
                call.getUserContext(),
                call.getSessionId(),
                call.getClientObservedServerSideSessionId(),
                stream,
                client -> {
                    ArtifactStatusesResponse.Builder response = ArtifactStatusesResponse.newBuilder()
                            .setSessionId(client.id())
                            .setServerSideSessionId(client.serverSideId());
                    for (String name : call.getNamesList()) {
                        boolean exists = Files.exists(client.artifacts().path(name));
                        response.putStatuses(
                                name,
                                ArtifactStatusesResponse.ArtifactStatus.newBuilder()
                                        .setExists(exists)
                                        .build());
                    }
                    reply(stream, response.build());
                });
    }

    @Override
    public void interrupt(InterruptRequest call, StreamObserver<InterruptResponse> stream) {
        inSession(
                call.getUserContext(),
                call.getSessionId(),
                call.getClientObservedServerSideSessionId(),
                stream,
                client -> {
                    List<String> interrupted = client.operations().interrupt(chosenBy(call));
                    reply(
                            stream,
                            InterruptResponse.newBuilder()
                                    .setSessionId(client.id())
                                    .setServerSideSessionId(client.serverSideId())
                                    .addAllInterruptedIds(interrupted)
                                    .build());
                });
    }

    private static Predicate<Operations.Operation> chosenBy(InterruptRequest call) {
        InterruptRequest.InterruptType type = call.getInterruptType();
        if (type == InterruptRequest.InterruptType.INTERRUPT_TYPE_ALL) {
            return operation -> true;
        }
        if (type == InterruptRequest.InterruptType.INTERRUPT_TYPE_TAG && call.hasOperationTag()) {
            return operation -> operation.tags().contains(call.getOperationTag());
        }
        if (type == InterruptRequest.InterruptType.INTERRUPT_TYPE_OPERATION_ID && call.hasOperationId()) {
            return operation -> operation.id().equals(call.getOperationId());
        }
        throw Refusals.INVALID_PLAN.error("An interrupt needs its type, and the tag or id that the type calls for.");
    }

    @Override
    public void reattachExecute(ReattachExecuteRequest call, StreamObserver<ExecutePlanResponse> stream) {
        guarded(stream, ConnectService::forget, () -> {
            ClientSession client = sessions.resume(
                    call.getUserContext().getUserId(),
                    call.getSessionId(),
                    call.getClientObservedServerSideSessionId());
            Reattachment.requireDone(client, call.getOperationId());
            reply(stream, Responses.last(client, call.getOperationId()));
        });
    }

    /** No message is kept once it is sent. Clients also call this after they have released their session. It must not block. */
    @Override
    public void releaseExecute(ReleaseExecuteRequest call, StreamObserver<ReleaseExecuteResponse> stream) {
        ReleaseExecuteResponse.Builder response =
                ReleaseExecuteResponse.newBuilder().setSessionId(call.getSessionId());
        Optional<ClientSession> client = sessions.find(call.getUserContext().getUserId(), call.getSessionId());
        client.ifPresent(found -> response.setServerSideSessionId(found.serverSideId()));
        Optional<Operations> owner =
                client.map(ClientSession::operations).filter(all -> all.has(call.getOperationId()));
        owner.ifPresent(found -> response.setOperationId(call.getOperationId()));
        Runnable answer = () -> reply(stream, response.build());
        owner.filter(found -> call.hasReleaseAll())
                .flatMap(found -> found.stop(call.getOperationId()))
                .ifPresentOrElse(ending -> ending.thenRun(answer).isDone(), answer);
    }

    @Override
    public void releaseSession(ReleaseSessionRequest call, StreamObserver<ReleaseSessionResponse> stream) {
        guarded(stream, ConnectService::forget, () -> {
            String user = call.getUserContext().getUserId();
            ReleaseSessionResponse.Builder response =
                    ReleaseSessionResponse.newBuilder().setSessionId(call.getSessionId());
            sessions.find(user, call.getSessionId())
                    .ifPresent(client -> response.setServerSideSessionId(client.serverSideId()));
            sessions.release(user, call.getSessionId(), call.getAllowReconnect());
            reply(stream, response.build());
        });
    }

    @Override
    public void fetchErrorDetails(FetchErrorDetailsRequest call, StreamObserver<FetchErrorDetailsResponse> stream) {
        FetchErrorDetailsResponse.Builder response =
                FetchErrorDetailsResponse.newBuilder().setSessionId(call.getSessionId());
        Optional<ClientSession> found = sessions.find(call.getUserContext().getUserId(), call.getSessionId());
        found.ifPresent(client -> response.setServerSideSessionId(client.serverSideId()));
        found.map(client -> client.error(call.getErrorId()))
                .ifPresent(message ->
                        response.setRootErrorIdx(0).addErrorsBuilder().setMessage(message));
        reply(stream, response.build());
    }

    private void inSession(
            UserContext user, String id, String knownAs, StreamObserver<?> stream, Consumer<ClientSession> work) {
        guarded(stream, ConnectService::forget, () -> {
            ClientSession client = sessions.open(user.getUserId(), id, knownAs);
            guarded(stream, client::keepError, () -> work.accept(client));
        });
    }

    /** Says whether the work has succeeded. If not, the call has ended with its error. */
    @CanIgnoreReturnValue
    private static boolean guarded(StreamObserver<?> stream, UnaryOperator<String> keepError, Runnable work) {
        try {
            return Faults.named(() -> {
                work.run();
                return true;
            });
        } catch (MullionException error) {
            stream.onError(Errors.status(error, keepError));
            return false;
        }
    }

    /** Outside a session a long message has no place, and the client shows its beginning. */
    private static String forget(String message) {
        return "";
    }

    private static <T> void reply(StreamObserver<T> stream, T response) {
        stream.onNext(response);
        stream.onCompleted();
    }
}
