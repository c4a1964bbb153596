package org.ontobus.cli.serving;

import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Option;

/** How much a node lets wait, and keeps. */
final class BoundsOptions {
    @Option(
            names = "--page-after",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "How much of one backlog stays in memory, before the rest is paged to disk (default: 16MiB).")
    long pageAfter = Bounds.DEFAULT.pageAfter();

    @Option(
            names = "--max-subscription-backlog",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description =
                    "How much may wait for one subscription, before sends that need it are refused (default: 1GiB).")
    long subscription = Bounds.DEFAULT.subscription();

    @Option(
            names = "--max-link-backlog",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "The same for the link to another node (default: 4GiB).")
    long link = Bounds.DEFAULT.link();

    @Option(
            names = "--max-rule-backlog",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description =
                    "The same for this node's rules together, and again for the events that it keeps for queries (default: 1GiB).")
    long inbox = Bounds.DEFAULT.inbox();

    @Option(
            names = "--max-waiting-backlog",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description =
                    "The same for events that wait for the definition of their type, which stay in memory (default: 16MiB).")
    long waiting = Bounds.DEFAULT.waiting();

    @Option(
            names = "--min-free-disk",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "Refuse what would be stored while the disk has less than this free (default: 256MiB).")
    long minFreeDisk = Bounds.DEFAULT.minFreeDisk();

    @Option(
            names = "--max-deliveries",
            paramLabel = "N",
            converter = Values.Count.class,
            description =
                    "How often a subscriber may give an event back, before it goes to ontobus.dead (default: 10).")
    int deliveries = Bounds.DEFAULT.deliveries();

    @Option(
            names = "--max-active",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "How many active events it keeps, before it drops the oldest (default: 200000).")
    int active = Capacity.DEFAULT.events();

    @Option(
            names = "--max-active-size",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "How much of the heap they may take (default: a quarter).")
    long activeBytes = Capacity.DEFAULT.bytes();

    Capacity capacity() {
        return new Capacity(active, activeBytes);
    }

    Bounds bounds() {
        return new Bounds(
                pageAfter, Bounds.DEFAULT.heap(), subscription, link, inbox, waiting, minFreeDisk, deliveries);
    }
}
