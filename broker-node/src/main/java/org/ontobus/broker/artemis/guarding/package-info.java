/** Decides who gets in, and what each may send and use. */
@NullMarked
package org.ontobus.broker.artemis.guarding;

import org.jspecify.annotations.NullMarked;
