package org.ontobus.broker.artemis.messages;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.LargeBodyReader;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.reader.MessageUtil;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.guarding.Gateways;
import org.ontobus.broker.artemis.protocols.Translation;
import org.ontobus.broker.hermes.ReplyTo;
import org.ontobus.broker.lifecycle.Rights;
import org.ontobus.broker.routing.Publication;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;

/** A published message, as routing sees it. Only text and bytes are read; nothing is ever deserialized. */
public final class Incoming implements Publication {

    /** What a text body has before its characters: a flag, and a length. */
    private static final int TEXT_HEADER_BYTES = 5;

    /** A copy's headers and properties, with its stamp, must fit one record of the journal, on every node that it reaches. */
    private static final int MOST_PROPERTY_BYTES = 256 << 10;

    private final ICoreMessage message;
    private final @Nullable ServerSession session;
    private final Limits limits;
    private final boolean resent;
    private final @Nullable String mesh;
    private byte @Nullable [] body;
    private @Nullable RefusedException unreadable;

    /** Who has sent it by HTTP, where there is no session. */
    private @Nullable User poster;

    private EventReader.@Nullable Result posted;

    public Incoming(Message message, @Nullable ServerSession session, Limits limits) {
        ICoreMessage core;
        try {
            core = Translation.toCore(message, session, limits);
        } catch (RefusedException e) {
            core = Translation.blank(message);
            unreadable = e;
        }
        this.message = core;
        this.session = session;
        this.limits = limits;
        this.resent = session == null && message.containsProperty(Outgoing.TOPIC);
        this.mesh = resent ? message.getStringProperty(Stamp.MESH) : Gateways.meshOf(session);
    }

    /** About the bytes of a body as it is stored, without reading or encoding it. */
    public static long size(Message message) {
        return message instanceof CoreMessage core && !core.isLargeMessage()
                ? core.getEndOfBodyPosition()
                : message.getWholeMessageSize();
    }

    /** A copy that was rejected or has waited, as it was first sent. */
    public static Incoming kept(Message copy, Limits limits) {
        return new Incoming(copy, null, limits);
    }

    /** One that a user has sent by HTTP. */
    public static Incoming of(User user, Message message, Limits limits) {
        Incoming incoming = new Incoming(message, null, limits);
        incoming.poster = user;
        return incoming;
    }

    public boolean isOverHttp() {
        return poster != null;
    }

    /** What one that was sent by HTTP was last read as. */
    public Optional<EventReader.Result> lastRead() {
        return Optional.ofNullable(posted);
    }

    /** Whether the node sends it again, from a copy that it has kept. */
    public boolean isResent() {
        return resent;
    }

    public @Nullable ReplyTo replyTo() {
        Object header = message.getObjectProperty(MessageUtil.REPLYTO_HEADER_NAME);
        return header == null ? null : ReplyTo.parse(header.toString());
    }

    /** The body as text, if it can be read as any. */
    public Optional<String> asText() {
        try {
            return switch (message.getType()) {
                case Message.TEXT_TYPE ->
                    Optional.of(Text.withoutBom(text())).filter(text -> !Text.exceedsAsUtf8(text, limits.eventBytes()));
                case Message.BYTES_TYPE, Message.DEFAULT_TYPE ->
                    Optional.of(Text.decode(
                            body(),
                            Syntax.charsetOf(Objects.toString(property(Stamp.CONTENT_TYPE), "")),
                            warning -> {}));
                default -> Optional.empty();
            };
        } catch (RefusedException e) {
            return Optional.empty();
        }
    }

    @Override
    public String connection() {
        if (session == null) {
            return resent ? Objects.toString(message.getStringProperty(Outgoing.CONNECTION), "") : "";
        }
        return session.getRemotingConnection().getID().toString();
    }

    public ICoreMessage message() {
        return message;
    }

    @Override
    public String address() {
        return resent ? message.getStringProperty(Outgoing.TOPIC) : message.getAddress();
    }

    @Override
    public @Nullable String mesh() {
        return mesh;
    }

    @Override
    public String publisher() {
        String claimed = claimedPublisher();
        return Rights.OPERATOR.equals(claimed) ? ANONYMOUS : claimed;
    }

    @Override
    public String sender() {
        String user = resent
                ? message.getStringProperty(Outgoing.SENDER)
                : session == null ? null : session.getValidatedUser();
        return user == null ? publisher() : user;
    }

    private String claimedPublisher() {
        if (poster != null) {
            return poster.name();
        }
        if (mesh != null && property(Outgoing.PUBLISHER) instanceof String peer && !peer.isEmpty()) {
            return peer;
        }
        if (session == null) {
            return resent ? message.getStringProperty(Outgoing.PUBLISHER) : ANONYMOUS;
        }
        String user = session.getValidatedUser();
        return Objects.requireNonNullElse(
                user != null ? user : session.getRemotingConnection().getClientID(), ANONYMOUS);
    }

    /** The core client renames most JMS headers in a selector; other clients do not. */
    @Override
    public @Nullable Object property(String name) {
        Object value = switch (name) {
            case "AMQPriority", "JMSPriority" -> message.getPriority();
            case "AMQTimestamp", "JMSTimestamp" -> message.getTimestamp();
            case "AMQExpiration", "JMSExpiration" -> message.getExpiration();
            case "AMQDurable" -> message.isDurable() ? "DURABLE" : "NON_DURABLE";
            case "JMSDeliveryMode" -> message.isDurable() ? "PERSISTENT" : "NON_PERSISTENT";
            case "AMQUserID", "JMSMessageID" -> message.getUserID() == null ? null : "ID:" + message.getUserID();
            case "AMQGroupID", "JMSXGroupID" -> message.getGroupID();
            case "JMSXGroupSeq" -> message.getObjectProperty(Message.HDR_GROUP_SEQUENCE);
            case "AMQAddress" -> message.getAddress();
            // A noLocal subscriber asks for any connection but its own, and that includes one with no id.
            case "__AMQ_CID" -> Objects.requireNonNullElse(message.getObjectProperty(name), "");
            default -> message.getObjectProperty(name);
        };
        return value instanceof SimpleString ? value.toString() : value;
    }

    @Override
    public EventReader.Result read(EventReader reader, EventType expected) {
        if (hasTooManyProperties()) {
            throw new RefusedException(
                    Code.TOO_LARGE,
                    "the message's headers and properties take more than " + MOST_PROPERTY_BYTES
                            + " bytes, at two a character");
        }
        if (mesh != null) {
            return reader.readNormalized(asText().orElseThrow(limits::eventTooLarge), expected);
        }
        String contentType = Objects.toString(message.getObjectProperty(Stamp.CONTENT_TYPE), null);
        if (poster != null) {
            posted = reader.read(body(), contentType, expected);
            return posted;
        }
        return switch (message.getType()) {
            case Message.TEXT_TYPE -> reader.read(text(), contentType, expected);
            case Message.BYTES_TYPE, Message.DEFAULT_TYPE -> reader.read(body(), contentType, expected);
            default ->
                throw new RefusedException(Problem.of(Code.UNSUPPORTED, "this kind of message holds no event")
                        .withAllowed("TextMessage, BytesMessage"));
        };
    }

    boolean hasTooManyProperties() {
        return message.getHeadersAndPropertiesEncodeSize() > MOST_PROPERTY_BYTES;
    }

    /** The body as Artemis encodes it, uncompressed; refused, without being read, if it is over the limit. */
    public byte[] body() {
        if (body == null) {
            body = readBody();
        }
        return body;
    }

    private String text() {
        // A large one can be read from its file again, and is not held beside all that is made of it.
        byte[] bytes = body == null && message.isLargeMessage() ? readBody() : body();
        if (bytes.length < TEXT_HEADER_BYTES) {
            return "";
        }
        return ByteBuffer.wrap(bytes, TEXT_HEADER_BYTES, bytes.length - TEXT_HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer()
                .toString();
    }

    private byte[] readBody() {
        if (unreadable != null) {
            throw unreadable;
        }
        // Artemis spends two bytes on a character.
        int most = message.getType() == Message.TEXT_TYPE
                ? 2 * limits.eventBytes() + TEXT_HEADER_BYTES
                : limits.eventBytes();
        try {
            byte[] bytes = message.isLargeMessage() ? readLarge(most) : readSmall();
            if (Boolean.TRUE.equals(message.getObjectProperty(Message.HDR_LARGE_COMPRESSED))) {
                try (InputStream inflated = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
                    bytes = inflated.readNBytes(most + 1);
                }
            }
            if (bytes.length > most) {
                throw limits.eventTooLarge();
            }
            return bytes;
        } catch (ActiveMQException | IOException e) {
            throw new RefusedException(Code.UNREADABLE, "the message's body cannot be read: " + e.getMessage());
        }
    }

    private byte[] readSmall() {
        ActiveMQBuffer buffer = message.getReadOnlyBodyBuffer();
        byte[] bytes = new byte[buffer.readableBytes()];
        buffer.readBytes(bytes);
        return bytes;
    }

    private byte[] readLarge(int most) throws ActiveMQException {
        try (LargeBodyReader reader = message.getLargeBodyReader()) {
            reader.open();
            if (reader.getSize() > most) {
                throw limits.eventTooLarge();
            }
            ByteBuffer stored = ByteBuffer.allocate((int) reader.getSize());
            reader.readInto(stored);
            return stored.array();
        }
    }
}
