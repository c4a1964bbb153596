/** What a node remembers: its data folder, and versioned records in the broker's journal. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.storage;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
