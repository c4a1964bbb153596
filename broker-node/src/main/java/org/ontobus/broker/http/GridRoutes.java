package org.ontobus.broker.http;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.broker.grid.Logbook;
import org.ontobus.broker.registering.Membership;
import org.ontobus.broker.storage.Charter;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.types.EventType;

/** The routes by which the grid's log and rendezvous nodes are looked at, and its members are changed. */
public record GridRoutes(Membership members, Logbook logbook, Supplier<Ontology> ontology) {
    /** The body of a request to give up a node, by its name or id. */
    public record Retire(String name) {}

    /** The body of a request to move the registrar. */
    public record Appoint(String name, boolean force) {}

    /** The latest entries that this node has, oldest first. With no registrar there are none. */
    public record Log(String registrar, List<Charter.Entry> entries) {}

    /** A type, and the name of its rendezvous node. */
    public record Meeting(String type, String iri, String node) {}

    /** By the types' names. */
    public record Meetings(List<Meeting> rendezvous) {}

    List<Route> all() {
        return List.of(
                Route.get("/grid/log", "Lists the latest entries of the grid's log.")
                        .gives(Log.class)
                        .by(request -> Answer.ok(log())),
                Route.get("/grid/types", "Names the rendezvous node of each type.")
                        .parameter("type", "Only this type.")
                        .gives(Meetings.class)
                        .by(request -> Answer.ok(meetings(request.parameter("type")))),
                Route.post("/grid/retire", "Gives up a node for good.")
                        .takes(Retire.class)
                        .gives(Membership.Done.class)
                        .by(request -> Answer.ok(
                                members.retire(request.as(Retire.class).name()))),
                Route.post("/grid/registrar", "Moves the registrar to another node.")
                        .takes(Appoint.class)
                        .gives(Membership.Done.class)
                        .by(request -> appoint(request.as(Appoint.class))));
    }

    private Log log() {
        return members.charter()
                .map(charter -> new Log(charter.registrar().name(), charter.history()))
                .orElseGet(() -> new Log("", List.of()));
    }

    private Meetings meetings(String name) {
        Ontology now = ontology.get();
        Stream<EventType> types = name.isEmpty() ? now.types().stream() : Stream.of(now.type(name));
        return new Meetings(types.map(type -> new Meeting(
                        type.name(), type.iri(), logbook.rendezvous(type.iri()).name()))
                .sorted(Comparator.comparing(Meeting::type).thenComparing(Meeting::iri))
                .toList());
    }

    private Answer appoint(Appoint request) {
        return Answer.ok(members.moveRegistrar(request.name(), request.force()));
    }
}
