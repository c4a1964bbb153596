package org.ontobus.manet.gateway;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.station.Station;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** What the node has last said of its grid. It is kept on the shelf, so that the gateway can start while the uplink is down. */
final class Briefing {
    static final String ONTOLOGY = "ontobus.ontology";
    static final String INTERESTS = "ontobus.interests";
    private static final String SHELVED_ONTOLOGY = "gateway/ontology";
    private static final String SHELVED_INTERESTS = "gateway/interests";

    private final Station station;
    private final Upward upward;
    private volatile @Nullable Edition edition;

    /** The core is the node's, which may be of another release than the gateway. */
    private record Files(String core, List<SchemaFile> files) {
        static Files of(byte[] message) {
            return Json.read(message, Files.class, "the node's list of schemas");
        }

        boolean make(Ontology ontology) {
            return ontology.core().equals(core) && ontology.schemas().files().equals(files);
        }

        Edition compile() {
            return new Edition(new Schemas(files).compileOn(core));
        }
    }

    private record Wants(List<Want> interests) {}

    record Want(String type, String channel, String selector, Map<String, List<String>> resolution, boolean durable) {}

    /** On the station's thread, as are the tasks that it gives. */
    Briefing(Station station, Upward upward) {
        this.station = station;
        this.upward = upward;
        byte[] files = station.host().shelf().get(SHELVED_ONTOLOGY);
        byte[] wants = station.host().shelf().get(SHELVED_INTERESTS);
        if (files != null) {
            lead(Files.of(files).compile());
        }
        if (wants != null) {
            upward.want(wants(wants));
        }
    }

    /** The grid's ontology, or null if the node has never been reached. For any thread. */
    @Nullable
    Edition edition() {
        return edition;
    }

    /** Compiles on the caller's thread, and gives the task that takes it over. */
    Runnable ontology(byte[] message) {
        Edition known = edition;
        Files files = Files.of(message);
        if (known != null && files.make(known.ontology())) {
            return () -> {};
        }
        Edition next = files.compile();
        return () -> {
            shelve(SHELVED_ONTOLOGY, message);
            lead(next);
        };
    }

    Runnable interests(byte[] message) {
        List<Want> wants = wants(message);
        return () -> {
            shelve(SHELVED_INTERESTS, message);
            upward.want(wants);
        };
    }

    private void lead(Edition next) {
        station.lead(next);
        edition = next;
    }

    private void shelve(String key, byte[] message) {
        station.host().shelf().put(key, message);
        station.host().shelf().sync();
    }

    private static List<Want> wants(byte[] message) {
        return Json.read(message, Wants.class, "the node's list of interests").interests;
    }
}
