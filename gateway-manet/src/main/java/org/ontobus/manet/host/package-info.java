/** What the protocol is handed by whatever runs it: time, chance, a radio and storage. */
@NullMarked
package org.ontobus.manet.host;

import org.jspecify.annotations.NullMarked;
