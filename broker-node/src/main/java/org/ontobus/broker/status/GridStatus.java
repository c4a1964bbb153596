package org.ontobus.broker.status;

import java.util.List;

/**
 * The grid, as one node sees it. Counts start at zero when the node does.
 *
 * @param registrar the name of the node that orders changes, or empty
 * @param log the number of the latest change that this node has, or 0
 * @param retired whether this node knows that it is retired, and so takes no events
 * @param waiting events that wait here for the definition of their type
 * @param nodes this one first, then the others by name
 * @param links those that leave this node
 * @param unwanted events that came for a subscription which had ended, or were waiting for a node which was retired
 * @param moved events of a backlog that followed a subscription's consumers to another node
 * @param signalsDropped messages between the nodes themselves that found a link or a node too busy; they are sent again
 * @param warnings what an operator should look into
 */
public record GridStatus(
        String registrar,
        long log,
        boolean retired,
        long waiting,
        List<NodeStatus> nodes,
        List<LinkStatus> links,
        long unwanted,
        long moved,
        long signalsDropped,
        List<String> warnings) {
    public static final GridStatus NONE = new GridStatus("", 0, false, 0, List.of(), List.of(), 0, 0, 0, List.of());

    /**
     * One node.
     *
     * @param member whether the registrar has logged it
     * @param reachable whether it has been heard in the last few seconds, and its link is up
     * @param covered whether it has confirmed all subscriptions of this node
     * @param via the neighbour that passes events on to it, or empty
     * @param ontology the version that it last reported, or empty
     * @param log the number of the latest change that it last reported
     * @param subscriptions how many of its subscriptions this node matches for
     */
    public record NodeStatus(
            String name,
            String id,
            boolean member,
            boolean reachable,
            boolean covered,
            String via,
            String ontology,
            long log,
            int subscriptions) {}

    /**
     * One link. A message is one event with all its formats and targets.
     *
     * @param to the name of the node at its other end; for a named peer that has never answered, its address
     * @param address where that listens, or empty if no link to it has been made yet
     * @param stuck whether it has a backlog of which nothing has crossed for too long
     * @param backlog the messages that wait to cross, or are not yet confirmed
     * @param sent the messages that the other end has confirmed
     * @param received those that came the other way, without repeats
     */
    public record LinkStatus(
            String to,
            String address,
            boolean connected,
            boolean stuck,
            long backlog,
            long backlogBytes,
            long sent,
            long received) {
        String complaint() {
            return "the link to " + to + " is stuck: " + (backlog == 1 ? "1 event waits" : backlog + " events wait")
                    + ", and " + (connected ? "that node takes none" : "it is not connected");
        }
    }

    /** What a retired node says of itself. */
    public static String retirement(String node) {
        return "the node " + node
                + " is retired, and takes no events; publish on another, and once its subscribers have"
                + " drained it, stop it, and start it with an empty data folder if it is to join again";
    }

    /** What makes the node unhealthy. */
    List<String> ailments() {
        return retired
                ? List.of(retirement(nodes.get(0).name()))
                : links.stream()
                        .filter(LinkStatus::stuck)
                        .map(LinkStatus::complaint)
                        .toList();
    }
}
