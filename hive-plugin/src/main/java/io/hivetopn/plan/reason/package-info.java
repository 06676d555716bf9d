/** Internal. Why something was not done, in words for the user. Imports nothing of ours. */
package io.hivetopn.plan.reason;
