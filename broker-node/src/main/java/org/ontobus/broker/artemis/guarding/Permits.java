package org.ontobus.broker.artemis.guarding;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.Binding;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.storing.Storing;
import org.ontobus.broker.routing.QueueNames;

/** Decides what a user may do with an address or a queue. Which events pass is for the router and {@code Screening} to say. */
public record Permits(ActiveMQServer server) {
    /** Clients name their temporary destinations so. */
    private static final Pattern TEMPORARY = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Artemis' own addresses, ours, and the patterns that reach into either. */
    private static final Pattern NOT_PLAIN = Pattern.compile("(?s)[$*#].*|(activemq|ontobus|events|queries)(\\..*)?");

    private static final Set<SimpleString> SET_ASIDE = Set.of(Addresses.REJECTED, Addresses.DEAD, Addresses.LATE);

    /** Artemis' management reads, sends and deletes anything, under any name. */
    public static boolean mayManage(User user) {
        return user.mayAll(Right.ADMINISTER) && user.mayAll(Right.SUBSCRIBE) && user.mayAll(Right.PUBLISH);
    }

    public static boolean isOwner(User user, Queue queue) {
        return queue.getUser() != null && queue.getUser().toString().equals(user.name());
    }

    public boolean allows(User user, CheckType act, SimpleString address, @Nullable SimpleString queueName) {
        if (act == CheckType.DELETE_ADDRESS && isAbandoned(address)) {
            return true;
        } else if (Addresses.isEvents(address)) {
            return onEvents(user, act, queueName);
        } else if (SET_ASIDE.contains(address)) {
            return act == CheckType.CONSUME || act == CheckType.BROWSE || mayManage(user);
        } else if (address.equals(Addresses.INTERESTS) || address.equals(Addresses.ONTOLOGY)) {
            return (user.mayAny(Right.GATEWAY) || user.mayAll(Right.ADMINISTER)) && isOwnOrNew(user, queueName);
        }
        String name = address.toString();
        if (name.equals("ontobus.meshes") && (act == CheckType.SEND || act == CheckType.CREATE_ADDRESS)) {
            return user.mayAny(Right.GATEWAY);
        }
        if (NOT_PLAIN.matcher(name).matches()) {
            return mayManage(user);
        } else if (TEMPORARY.matcher(name).matches()) {
            // Whoever is told the name may reply there.
            return act == CheckType.SEND || isAllOwn(user, address);
        }
        boolean receives = user.mayUse(Right.SUBSCRIBE, name);
        return switch (act) {
            case SEND -> user.mayUse(Right.PUBLISH, name);
            case CONSUME, BROWSE -> receives && isOwnOrCommon(user, queueName);
            case CREATE_ADDRESS -> receives || user.mayUse(Right.PUBLISH, name);
            // A sender makes the queue of the address's name. Any other would take a share of the messages.
            case CREATE_DURABLE_QUEUE, CREATE_NON_DURABLE_QUEUE ->
                receives || (address.equals(queueName) && user.mayUse(Right.PUBLISH, name));
            case DELETE_DURABLE_QUEUE, DELETE_NON_DURABLE_QUEUE ->
                (receives && isOwnOrNew(user, queueName)) || user.mayAll(Right.ADMINISTER);
            default -> user.mayAll(Right.ADMINISTER);
        };
    }

    private boolean onEvents(User user, CheckType act, @Nullable SimpleString queueName) {
        return switch (act) {
            // A Hermes subscriber sends too.
            case SEND, CREATE_ADDRESS -> Stream.of(Right.values()).anyMatch(user::mayAny);
            case CREATE_DURABLE_QUEUE, CREATE_NON_DURABLE_QUEUE ->
                user.mayAny(QueueNames.meshOf(String.valueOf(queueName)) == null ? Right.SUBSCRIBE : Right.GATEWAY)
                        && isOwnOrNew(user, queueName);
            case CONSUME, BROWSE -> isOwnOrNew(user, queueName) || (isOwnerless(queueName) && mayManage(user));
            case DELETE_DURABLE_QUEUE, DELETE_NON_DURABLE_QUEUE ->
                isOwnOrNew(user, queueName) || user.mayAll(Right.ADMINISTER);
            default -> user.mayAll(Right.ADMINISTER);
        };
    }

    private boolean isOwnOrNew(User user, @Nullable SimpleString name) {
        Queue queue = find(name);
        return queue == null || isOwner(user, queue);
    }

    /** A queue is for all who may receive from its address, but a subscription to a topic is its owner's. */
    private boolean isOwnOrCommon(User user, @Nullable SimpleString name) {
        Queue queue = find(name);
        return queue == null
                || queue.getRoutingType() == RoutingType.ANYCAST
                || queue.getUser() == null
                || isOwner(user, queue);
    }

    /** One that was made while the node had no users. */
    private boolean isOwnerless(@Nullable SimpleString name) {
        Queue queue = find(name);
        return queue != null && queue.getUser() == null;
    }

    /** Artemis removes such an address with its last queue, in the name of whoever deletes that. */
    private boolean isAbandoned(SimpleString address) {
        AddressInfo info = server.getAddressInfo(address);
        return (info == null || info.isAutoCreated())
                && bound(address).findAny().isEmpty();
    }

    private Stream<Binding> bound(SimpleString address) {
        return Storing.call(() -> server.getPostOffice().getDirectBindings(address)).stream();
    }

    private boolean isAllOwn(User user, SimpleString address) {
        return bound(address)
                .allMatch(binding -> binding instanceof QueueBinding bound && isOwner(user, bound.getQueue()));
    }

    private @Nullable Queue find(@Nullable SimpleString name) {
        return name == null ? null : server.locateQueue(name);
    }
}
