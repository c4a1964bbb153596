package org.ontobus.broker.routing;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;

/** Whom a subscription serves, and by which right. */
public record Recipient(User user, Right right) {
    public static final Recipient ANYONE = new Recipient(User.ANYONE, Right.SUBSCRIBE);

    static Recipient of(User user, String queue) {
        return user.equals(User.ANYONE)
                ? ANYONE
                : new Recipient(user, QueueNames.meshOf(queue) == null ? Right.SUBSCRIBE : Right.GATEWAY);
    }

    public boolean mayHaveAll() {
        return user.mayAll(right);
    }

    boolean mayHave(Event event, @Nullable String basis, Ontology ontology) {
        return basis == null
                ? user.may(right, event)
                : Clearance.mayHave(user, right, EventType.iris(event.types()), basis, ontology);
    }

    /** What it gets in place of a format. An original may hold events that it may not have. */
    public Format format(Format wanted, Supplier<Disclosure> disclosure) {
        return wanted != Format.ORIGINAL
                        || mayHaveAll()
                        || Clearance.mayHaveOriginal(
                                user, right, disclosure.get().original())
                ? wanted
                : Format.JSONLD;
    }
}
