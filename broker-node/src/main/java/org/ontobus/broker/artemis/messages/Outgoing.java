package org.ontobus.broker.artemis.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQBuffers;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.reader.MessageUtil;
import org.apache.activemq.artemis.utils.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.broker.hermes.Hermes;
import org.ontobus.broker.hermes.ReplyTo;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.routing.Delivery;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.correlation.running.Sink;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/** Builds the messages that a publication gives rise to. Each is a fresh one, with the publisher's headers and properties. */
public final class Outgoing {
    public static final String ERROR_CODE = "ob_errorCode";
    public static final String TOPIC = "ob_topic";
    static final String PUBLISHER = "ob_publisher";
    public static final String SENDER = "ob_sender";

    /** On the empty message that tells a gateway that its replay is over. */
    public static final String REPLAY_END = "ob_replayEnd";

    public static final String FOLLOWED = "ob_followed";

    /** On a refused message that was read as of its topic's type, and found wanting. */
    public static final String OF_TOPICS_TYPE = "ob_ofTopicsType";

    private static final Set<Code> OF_CONTENT = EnumSet.of(
            Code.BAD_VALUE, Code.MISSING, Code.TOO_MANY, Code.UNDECLARED, Code.OUT_OF_ORDER, Code.CONSTRAINT);

    static final String CONNECTION = "ob_connection";

    private static final int MAX_ERROR_CHARS = 4000;
    private static final byte PACKED_FORMAT = 1;

    /** Room for the headers and properties, so that the buffer seldom has to grow. */
    private static final int HEADER_BYTES = 1536;

    private static final int MOST_SET_ASIDE_BYTES = 8 << 10;
    private static final SimpleString OUR_PREFIX = SimpleString.of(Stamp.PREFIX);
    private static final SimpleString CONTENT_TYPE = SimpleString.of(Stamp.CONTENT_TYPE);
    private static final List<SimpleString> STAMP_NAMES =
            Stamp.NAMES.stream().map(SimpleString::of).toList();

    /** These describe the published message, and would be wrong or harmful on a copy. */
    private static final Set<SimpleString> NOT_COPIED = Set.of(
            // With it, Artemis would send a STOMP subscriber a text as it is stored.
            SimpleString.of("content-length"),
            Message.HDR_LARGE_BODY_SIZE,
            Message.HDR_LARGE_COMPRESSED,
            Message.HDR_DUPLICATE_DETECTION_ID,
            Message.HDR_BRIDGE_DUPLICATE_ID,
            Message.HDR_VALIDATED_USER,
            SimpleString.of(MessageUtil.JMSXUSERID),
            Message.HDR_ORIGINAL_ADDRESS,
            Message.HDR_ORIGINAL_QUEUE,
            Message.HDR_ORIG_MESSAGE_ID,
            Message.HDR_ORIG_ROUTING_TYPE,
            Message.HDR_ROUTE_TO_IDS,
            Message.HDR_ROUTE_TO_ACK_IDS,
            Message.HDR_SCALEDOWN_TO_IDS);

    private final StorageManager storage;
    private final AtomicReferenceArray<@Nullable Encoded> lastEncoded = new AtomicReferenceArray<>(STAMP_NAMES.size());

    public Outgoing(StorageManager storage) {
        this.storage = storage;
    }

    /** The copy for JMS subscriptions, or else for the destination of a Hermes one. */
    public Message delivery(Incoming source, Delivery<?> delivery, @Nullable ReplyTo destination) throws Exception {
        return addressed(delivered(source, delivery), destination);
    }

    /** The same, as bytes from which another node can make its copies. */
    public byte[] packed(Incoming source, Delivery<?> delivery) {
        return pack(delivered(source, delivery));
    }

    /** A delivery that is in a queue, likewise. */
    public static byte[] packed(Message queued) {
        ICoreMessage original = queued.toCore();
        byte[] body = Bodies.read(original);
        CoreMessage message = like(original, 0, original.getType(), body.length, name -> true);
        message.getBodyBuffer().writeBytes(body);
        return pack(message);
    }

    public Message unpacked(byte[] bytes, @Nullable ReplyTo destination) throws Exception {
        return fresh(unpack(bytes), destination);
    }

    /** A delivery from a {@link #frozen} original, with another body unless that is null. */
    public static CoreMessage thawed(byte[] frozen, String mediaType, @Nullable String body) {
        CoreMessage message = unpack(frozen);
        if (body != null) {
            message = like(message, 0, Message.TEXT_TYPE, 2 * body.length(), name -> true);
            Bodies.writeText(message, body);
            message.putStringProperty(CONTENT_TYPE, mediaType);
            message.removeProperty(Disclosure.ORIGINAL);
        }
        message.removeProperty(TOPIC);
        message.setRoutingType(RoutingType.MULTICAST);
        return message;
    }

    /** Makes a message that has no id yet ready to be routed. */
    public Message fresh(CoreMessage message, @Nullable ReplyTo destination) throws Exception {
        message.setMessageID(storage.generateID());
        return addressed(message, destination);
    }

    /** The original with its stamp, as bytes from which {@link #late} can make a copy. */
    public byte[] frozen(Incoming source, Stamp stamp, String mediaType) {
        CoreMessage message = stamped(source, stamp, mediaType, null);
        message.putStringProperty(TOPIC, source.address());
        return pack(message);
    }

    /** The copy for {@code ontobus.late}. Of a derived event that a rule has held for a time, only the JSON-LD is left. */
    public Message late(byte[] original, Sink.Late late) throws Exception {
        CoreMessage message;
        if (original.length > 0 && original[0] == PACKED_FORMAT) {
            message = unpack(original);
        } else {
            message = text(new String(original, UTF_8));
            message.putStringProperty("ob_id", late.id()).putStringProperty(CONTENT_TYPE, Format.JSONLD.mediaType());
        }
        message.setMessageID(storage.generateID());
        message.putStringProperty(Stamp.RULE, late.rule());
        return offTheHeap(setAside(message, Addresses.LATE, late.reason()));
    }

    /** A persistent message from the node itself, still without an id in the journal. */
    public static CoreMessage text(String body) {
        CoreMessage message = new CoreMessage(0, 2 * body.length() + HEADER_BYTES);
        message.setType(Message.TEXT_TYPE);
        message.setDurable(true).setPriority((byte) 4).setUserID(new UUID(RandomIds.next()));
        Bodies.writeText(message, body);
        return message;
    }

    private CoreMessage delivered(Incoming source, Delivery<?> delivery) {
        CoreMessage message = stamped(source, delivery.stamp(), delivery.mediaType(), delivery.body());
        if (delivery.mediaType().equals(NormalForm.MEDIA_TYPE) && delivery.body() != null) {
            VitalsMark.prepare(
                    message,
                    Vitals.of(delivery.stamp(), Life.of(delivery.stamp().event()), 0, 0));
        }
        if (source.isResent()) {
            message.setRoutingType(RoutingType.MULTICAST);
        }
        return message;
    }

    private Message addressed(CoreMessage message, @Nullable ReplyTo destination) throws Exception {
        if (destination != null) {
            message.setAddress(destination.address())
                    .setRoutingType(destination.topic() ? RoutingType.MULTICAST : RoutingType.ANYCAST);
        }
        return LargeServerMessageImpl.checkLargeMessage(message, storage);
    }

    /** A version, then Artemis' encoding. */
    private static byte[] pack(CoreMessage message) {
        byte[] bytes = new byte[1 + message.getPersistSize()];
        ActiveMQBuffer out = ActiveMQBuffers.wrappedBuffer(bytes);
        out.clear();
        out.writeByte(PACKED_FORMAT);
        message.persist(out);
        return bytes;
    }

    public static CoreMessage unpack(byte[] bytes) {
        ActiveMQBuffer in = ActiveMQBuffers.wrappedBuffer(bytes);
        Versions.require("a stored event", in.readUnsignedByte(), PACKED_FORMAT);
        CoreMessage message = new CoreMessage();
        message.reloadPersistence(in, null);
        return message;
    }

    private static CoreMessage setAside(CoreMessage message, SimpleString queue, String error) {
        message.setAddress(queue).setDurable(true).setExpiration(0).setRoutingType(RoutingType.ANYCAST);
        message.removeProperty(Message.HDR_SCHEDULED_DELIVERY_TIME);
        message.putStringProperty("ob_error", error.substring(0, Math.min(error.length(), MAX_ERROR_CHARS)));
        return message;
    }

    private CoreMessage stamped(Incoming source, Stamp stamp, String mediaType, @Nullable String body) {
        CoreMessage message;
        if (body == null) {
            message = withBody(source, source.body());
        } else {
            message = like(source, Message.TEXT_TYPE, 2 * body.length());
            Bodies.writeText(message, body);
        }
        for (int i = 0; i < STAMP_NAMES.size(); i++) {
            Object value = stamp.get(Stamp.NAMES.get(i));
            if (value != null) {
                message.putObjectProperty(STAMP_NAMES.get(i), value instanceof String text ? encoded(i, text) : value);
            }
        }
        if (body == null && stamp.disclosure().original() != null) {
            message.putStringProperty(Disclosure.ORIGINAL, stamp.disclosure().original());
        }
        if (stamp.disclosure().basis() != null) {
            message.putStringProperty(Disclosure.BASIS, stamp.disclosure().basis());
        }
        Object stated = body == null ? source.message().getObjectProperty(CONTENT_TYPE) : null;
        message.putStringProperty(CONTENT_TYPE, Objects.toString(stated, mediaType));
        return message;
    }

    /** The copy for {@code ontobus.rejected}. It lacks the body or the publisher's properties, if those were too large. */
    public Message rejection(Incoming source, RefusedException refusal) throws Exception {
        byte[] body;
        try {
            body = source.body();
        } catch (RefusedException unread) {
            body = source.message().getType() == Message.TEXT_TYPE ? new byte[1] : new byte[0];
        }
        CoreMessage message = setAside(kept(source, body), Addresses.REJECTED, String.valueOf(refusal.getMessage()));
        message.putStringProperty(ERROR_CODE, refusal.code().toString());
        if (source.hasTooManyProperties()) {
            List.copyOf(message.getPropertyNames()).stream()
                    .filter(name -> !name.startsWith(OUR_PREFIX) && !name.equals(Message.HDR_ROUTING_TYPE))
                    .forEach(message::removeProperty);
        }
        if (refusal.problems().stream().allMatch(problem -> OF_CONTENT.contains(problem.code()))
                && source.asText().filter(Hermes::isControl).isEmpty()) {
            message.putBooleanProperty(OF_TOPICS_TYPE, true);
        }
        return offTheHeap(message);
    }

    /** The queues of what is set aside never page, and may stay full for long. */
    private Message offTheHeap(CoreMessage copy) throws Exception {
        return copy.getEndOfBodyPosition() > MOST_SET_ASIDE_BYTES
                ? Bodies.inFile(storage, copy, Bodies.read(copy))
                : LargeServerMessageImpl.checkLargeMessage(copy, storage);
    }

    /** The original as bytes, for an event that waits. Throws a {@link RefusedException} if its body cannot be read. */
    public byte[] parked(Incoming source) {
        CoreMessage message = kept(source, source.body());
        message.putStringProperty(CONNECTION, source.connection());
        return pack(message);
    }

    /** A copy that can be published again. */
    private CoreMessage kept(Incoming source, byte[] body) {
        CoreMessage message = withBody(source, body);
        message.putStringProperty(TOPIC, source.address());
        message.putStringProperty(PUBLISHER, source.publisher());
        message.putStringProperty(SENDER, source.sender());
        if (source.mesh() != null) {
            message.putStringProperty(Stamp.MESH, source.mesh());
        }
        Object contentType = source.message().getObjectProperty(CONTENT_TYPE);
        if (contentType != null) {
            message.putObjectProperty(CONTENT_TYPE, contentType);
        }
        return message;
    }

    /** Most of a stamp is the same from one event to the next. A race only costs an encoding. */
    private SimpleString encoded(int property, String text) {
        Encoded last = lastEncoded.get(property);
        if (last == null || !last.text.equals(text)) {
            last = new Encoded(text, SimpleString.of(text));
            lastEncoded.setRelease(property, last);
        }
        return last.value;
    }

    private record Encoded(String text, SimpleString value) {}

    private CoreMessage withBody(Incoming source, byte[] body) {
        CoreMessage message = like(source, source.message().getType(), body.length);
        message.getBodyBuffer().writeBytes(body);
        return message;
    }

    private CoreMessage like(Incoming source, byte type, int bodyBytes) {
        return like(source.message(), storage.generateID(), type, bodyBytes, name -> !name.startsWith(OUR_PREFIX));
    }

    private static CoreMessage like(
            ICoreMessage original, long id, byte type, int bodyBytes, Predicate<SimpleString> copied) {
        CoreMessage message = new CoreMessage(id, bodyBytes + HEADER_BYTES);
        message.setType(type);
        message.setAddress(original.getAddressSimpleString());
        message.setUserID(original.getUserID());
        message.setDurable(original.isDurable());
        message.setPriority(original.getPriority());
        message.setTimestamp(original.getTimestamp());
        message.setExpiration(original.getExpiration());
        for (SimpleString name : original.getPropertyNames()) {
            if (copied.test(name) && !NOT_COPIED.contains(name)) {
                message.putObjectProperty(name, original.getObjectProperty(name));
            }
        }
        return message;
    }
}
