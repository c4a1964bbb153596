/** What a node says about itself. */
@NullMarked
package org.ontobus.broker.status;

import org.jspecify.annotations.NullMarked;
