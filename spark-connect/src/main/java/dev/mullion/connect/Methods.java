package dev.mullion.connect;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.protobuf.ProtoUtils;

/** Binds the service with readers that take deep plans: each step of a DataFrame nests two messages, and the usual limit is 100. */
final class Methods {
    private static final int MOST_LEVELS = 4096;

    private Methods() {}

    static ServerServiceDefinition of(ConnectService service) {
        ServerServiceDefinition usual = service.bindService();
        ServerServiceDefinition.Builder deep =
                ServerServiceDefinition.builder(usual.getServiceDescriptor().getName());
        usual.getMethods().forEach(method -> deep.addMethod(deepened(method)));
        return deep.build();
    }

    @SuppressWarnings("unchecked") // The new marshaller is for the class of the old one's prototype.
    private static <Q, R> ServerMethodDefinition<Q, R> deepened(ServerMethodDefinition<Q, R> method) {
        MethodDescriptor<Q, R> usual = method.getMethodDescriptor();
        Q prototype = ((MethodDescriptor.PrototypeMarshaller<Q>) usual.getRequestMarshaller()).getMessagePrototype();
        var reader = (MethodDescriptor.Marshaller<Q>)
                ProtoUtils.marshallerWithRecursionLimit((Message) requireNonNull(prototype), MOST_LEVELS);
        return ServerMethodDefinition.create(
                usual.toBuilder().setRequestMarshaller(reader).build(), method.getServerCallHandler());
    }
}
