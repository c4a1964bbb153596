package org.ontobus.manet.gateway;

import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Problem;

/**
 * Keeps the subscriptions of one connection in step with what is wanted. A new one is made before an old one ends, so no
 * event falls between them. The durable ones are listed on the shelf before they are made, so none is forgotten at the node.
 */
final class Feeds {
    private static final String SHELVED = "gateway/subscriptions";
    /** With so many, no more are made until some have drained. */
    private static final int MAX_OPEN = 6 * Orders.MOST;

    private final Connection connection;
    private final Sides sides;
    private final Consumer<Exception> failed;
    private final Map<Order, Feed> open = new HashMap<>();
    private final Set<Order> refused = new HashSet<>();
    private final Set<Order> listed = new LinkedHashSet<>();

    private record Listed(int format, List<Order> subscriptions) {}

    Feeds(Connection connection, Sides sides, Consumer<Exception> failed) {
        this.connection = connection;
        this.sides = sides;
        this.failed = failed;
        byte[] shelved = sides.runner().call(station -> station.host().shelf().get(SHELVED));
        if (shelved != null) {
            listed.addAll(Json.read(shelved, Listed.class, "the list of the gateway's subscriptions").subscriptions);
        }
    }

    int size() {
        return open.size();
    }

    void follow(Set<Order> orders) throws JMSException {
        refused.removeIf(order -> !orders.contains(order)
                && orders.stream().noneMatch(each -> each.widened().equals(order)));
        Set<Order> wanted = new HashSet<>();
        boolean whole = true;
        for (Order order : orders) {
            wanted.add(refused.contains(order) ? order.widened() : order);
        }
        for (Order order :
                Stream.concat(wanted.stream(), List.copyOf(listed).stream()).toList()) {
            if (!open.containsKey(order) && !refused.contains(order)) {
                whole &= open.size() < MAX_OPEN && subscribe(order);
            }
        }
        for (Map.Entry<Order, Feed> each : List.copyOf(open.entrySet())) {
            Order order = each.getKey();
            boolean retiring = !wanted.contains(order) && (whole || open.size() >= MAX_OPEN);
            each.getValue().retiring(retiring);
            if (each.getValue().isDrained()) {
                each.getValue().close(retiring);
                open.remove(order);
                if (retiring && listed.remove(order)) {
                    shelve();
                }
            }
        }
    }

    /** They may try again under another ontology. */
    void forgetRefusals() {
        refused.clear();
    }

    void stop() {
        open.values().forEach(Feed::stop);
    }

    private boolean subscribe(Order order) throws JMSException {
        if (order.durable() && listed.add(order)) {
            shelve();
        }
        try {
            open.put(order, new Feed(order, connection, sides, failed));
            return true;
        } catch (InvalidSelectorException | InvalidDestinationException e) {
            refused.add(order);
            if (listed.remove(order)) {
                shelve();
            }
            sides.runner().counters().count("gateway.subscriptions-refused");
            sides.runner()
                    .faults()
                    .warn("the node refuses a subscription to "
                            + Problem.printable(order.topic() + ": " + e.getMessage()));
            return false;
        }
    }

    private void shelve() {
        byte[] record = Json.write(new Listed(Json.FORMAT, List.copyOf(listed)));
        sides.runner().execute(station -> {
            station.host().shelf().put(SHELVED, record);
            station.host().shelf().sync();
        });
    }
}
