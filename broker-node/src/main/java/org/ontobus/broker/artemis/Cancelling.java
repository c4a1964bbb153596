package org.ontobus.broker.artemis;

/** Publishes an operator's cancellation, which is an event of the root type that says nothing else. Safe for any thread. */
record Cancelling(ActiveMQServer server, Router<Target> router, Dispatch dispatch, Gate gate, Routing routing) {
    /** Returns the cancellation's identity, once it is stored. */
    String cancel(String id) {
        Outlet<Target> outlet = router.outlet();
        Ontology ontology = outlet.ontology();
        ObjectNode document = JsonNodeFactory.instance.objectNode().put("@type", ontology.baseEvent().iri());
        document.putObject("urn:ontobus:core#cancels").put("@id", id);
        EventReader.Result read = new EventReader(ontology, routing.limits(), routing.clock(), routing.ids())
                .read(document.toString(), Format.JSONLD.mediaType(), ontology.baseEvent());
        Event event = read.events().get(0);
        CoreMessage message = Outgoing.text(document.toString());
        message.setAddress("events").setTimestamp(event.arrival().toEpochMilli()).setRoutingType(RoutingType.MULTICAST);
        Incoming source = new Incoming(message, null, routing.limits());
        Router.Outcome<Target> outcome =
                outlet.route(new Stamp(event, "", Rights.OPERATOR, ontology.version()), read.mediaType(), source::property);
        Obstacle obstacle = gate.retirement() != null ? gate.retirement() : gate.check(outcome, true);
        if (obstacle != null) {
            throw obstacle.refusal();
        }
        Transaction transaction = new TransactionImpl(server.getStorageManager());
        try {
            dispatch.send(source, outcome, transaction, false);
            transaction.commit();
            server.getStorageManager().waitOnOperations();
        } catch (Exception e) {
            transaction.tryRollback();
            throw new RefusedException(Code.UNAVAILABLE, "the cancellation could not be stored: " + e.getMessage());
        }
        return event.id();
    }
}
