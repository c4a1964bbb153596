package org.ontobus.manet.gateway;

import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Digest;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Options;

/** A subscription of the gateway's at the node. Its name follows from the rest, so none is ever changed, which would empty it. */
record Order(String topic, String selector, boolean durable) {
    static Order of(Filter filter, Ontology ontology, boolean durable, Options options) {
        String ofType = Topics.ofType(filter.type().iri(), ontology);
        String topic = Topics.onChannel(ofType, Topics.isChannel(filter.channel()) ? filter.channel() : "");
        // The selector's names mean nothing on another type. The mesh's summaries still hold back what nobody wants.
        String byIri = "ob_types LIKE '%" + filter.type().iri().replace("'", "''") + "%'";
        return new Order(
                topic,
                ofType == null ? options.addTo(byIri) : filter.with(options).selector(),
                durable);
    }

    String name() {
        return "mesh-" + new Digest().add(topic).add(selector).hex(16);
    }

    Order widened() {
        return new Order(topic, Options.in(selector).selector(), durable);
    }
}
