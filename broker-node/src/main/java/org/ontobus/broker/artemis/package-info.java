/** All use of the Artemis server: it is embedded here, and its routing of event addresses is replaced by ours. */
@NullMarked
package org.ontobus.broker.artemis;

import org.jspecify.annotations.NullMarked;
