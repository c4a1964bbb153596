package org.ontobus.correlation.queries.streaming;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;

/** Tells which other nodes want an event. */
final class Wishes implements Directory.Listener {
    private final UUID self;
    private final Directory directory;
    private final Sighting.Opener opener;
    private final Limits limits;

    /** Those that cannot be compiled here, and so are taken to want all. */
    private final Set<Directory.Claim> unclear = new HashSet<>();

    private SubscriptionIndex<Directory.Claim> index = new SubscriptionIndex<>();
    private Queries compiler;
    private long version;

    Wishes(UUID self, Directory directory, Queries compiler, Sighting.Opener opener, Limits limits) {
        this.self = self;
        this.directory = directory;
        this.compiler = compiler;
        this.opener = opener;
        this.limits = limits;
    }

    void follow(Queries next) {
        compiler = next;
        index = new SubscriptionIndex<>();
        unclear.clear();
        directory.claims().forEach(claim -> changed(claim, true));
    }

    @Override
    public void changed(Directory.Claim claim, boolean present) {
        Posting posting = claim.posting();
        if (claim.node().equals(self) || posting.removed()) {
            return;
        }
        version++;
        if (!present) {
            index.remove(claim);
            unclear.remove(claim);
            return;
        }
        try {
            index.add(
                    claim,
                    compiler.filters()
                            .selector(
                                    compiler.ontology().type(posting.type()),
                                    "",
                                    posting.feed(),
                                    posting.resolution()));
        } catch (RefusedException e) {
            unclear.add(claim);
        }
    }

    boolean wants(UUID node, Stretch.Item item) {
        if (item.wishes != version) {
            item.wantedBy = match(item.bytes);
            item.wishes = version;
        }
        return item.wantedBy == null || item.wantedBy.contains(node);
    }

    /** Null if it cannot be read here. */
    private @Nullable Set<UUID> match(byte[] bytes) {
        Set<UUID> nodes = new HashSet<>();
        unclear.forEach(claim -> nodes.add(claim.node()));
        try {
            Sighting seen = opener.open(bytes, compiler.ontology());
            index.match(
                            new Candidate(seen.event(), seen.channel(), seen.stamps(), limits),
                            (claim, reason) -> nodes.add(claim.node()))
                    .forEach(claim -> nodes.add(claim.node()));
            return Set.copyOf(nodes);
        } catch (RefusedException e) {
            return null;
        }
    }
}
