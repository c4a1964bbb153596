/** Who the users are, and what each may do. It knows of no protocol. */
@NullMarked
package org.ontobus.broker.access;

import org.jspecify.annotations.NullMarked;
