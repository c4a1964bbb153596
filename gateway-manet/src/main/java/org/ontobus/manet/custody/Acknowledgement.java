package org.ontobus.manet.custody;

/** The answer that a durable subscription owes for an event. The first call counts; make it on the station's thread. */
public interface Acknowledgement {
    /** Whether the event was published durably. If not, nobody waits for the answer. */
    boolean isDurable();

    /** The event is safe, and never comes again. For a durable one, this syncs the shelf. */
    void acknowledge();

    /** The event could not be taken now. A durable one comes again. */
    void release();
}
