/** What a node remembers: its data folder, and versioned records in the broker's journal. */
@NullMarked
package org.ontobus.broker.storage;

import org.jspecify.annotations.NullMarked;
