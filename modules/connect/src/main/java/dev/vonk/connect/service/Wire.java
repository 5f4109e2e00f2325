package dev.vonk.connect.service;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.vonk.connect.translate.Refusals;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/// How the protocol's messages are read from and written to gRPC.
final class Wire {
    static final String SERVICE = "spark.connect.SparkConnectService";

    /// Each DataFrame call nests its plan two messages deeper, and protobuf's own limit is 100.
    private static final int DEEPEST_MESSAGE = 20_000;

    private Wire() {}

    /// Requests arrive as bytes, so that the service chooses the thread that decodes them and reports what goes
    /// wrong.
    static MethodDescriptor<byte[], MessageLite> method(String name, MethodDescriptor.MethodType type) {
        return MethodDescriptor.newBuilder(new RequestMarshaller(), new ResponseMarshaller())
                .setFullMethodName(MethodDescriptor.generateFullMethodName(SERVICE, name))
                .setType(type)
                .build();
    }

    static <T> T decode(Parser<T> parser, byte[] message) {
        CodedInputStream in = CodedInputStream.newInstance(message);
        in.setRecursionLimit(DEEPEST_MESSAGE);
        try {
            return parser.parseFrom(in);
        } catch (InvalidProtocolBufferException e) {
            throw Refusals.invalid("it is damaged, or nested more than " + DEEPEST_MESSAGE + " messages deep");
        }
    }

    private static final class RequestMarshaller implements MethodDescriptor.Marshaller<byte[]> {
        @Override
        public InputStream stream(byte[] request) {
            return new ByteArrayInputStream(request);
        }

        @Override
        public byte[] parse(InputStream in) {
            try {
                // Unless it is told the size, this starts with a buffer many times that of most requests.
                return in instanceof KnownLength ? in.readNBytes(in.available()) : in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final class ResponseMarshaller implements MethodDescriptor.Marshaller<MessageLite> {
        @Override
        public InputStream stream(MessageLite response) {
            return new ResponseStream(response);
        }

        @Override
        public MessageLite parse(InputStream in) {
            throw new IllegalStateException("A server reads no responses.");
        }
    }

    /// gRPC drains this into its own buffers, so a batch is not first copied into an array for the whole message.
    private static final class ResponseStream extends InputStream implements Drainable, KnownLength {
        private final MessageLite response;

        ResponseStream(MessageLite response) {
            this.response = response;
        }

        @Override
        public int drainTo(OutputStream target) throws IOException {
            response.writeTo(target);
            return response.getSerializedSize();
        }

        @Override
        public int available() {
            return response.getSerializedSize();
        }

        @Override
        public int read() throws IOException {
            throw new IOException("A response can only be drained.");
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            return read();
        }
    }
}
