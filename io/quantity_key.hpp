#pragma once

#include <string_view>

#include "core/units.hpp"
#include "io/node.hpp"

namespace beadwise {

/// Declares one quantity of a record once, for reading, writing and help.
template <class Record>
struct QuantityKey {
  std::string_view name;
  double Record::*member;
  Dimension dimension;
  Range possible;            ///< A value outside this range is an input error.
  std::string_view meaning;  ///< The help text.
};

/// Sets the members of `record` that `table` gives. A member that is missing in `record` has no default, so
/// its key is required.
template <class Record, class Keys>
void read_quantities(const Node& table, const Keys& keys, Record& record) {
  for (const QuantityKey<Record>& key : keys) {
    const Node* entry = is_known(record.*key.member) ? table.find(key.name) : &table.at(key.name);
    if (entry != nullptr) record.*key.member = entry->quantity(key.dimension, key.possible);
  }
}

/// Adds each member of `record` that is not missing to `table`, with its unit.
template <class Record, class Keys>
void write_quantities(const Record& record, const Keys& keys, Node& table) {
  for (const QuantityKey<Record>& key : keys) {
    if (is_known(record.*key.member))
      table.set(key.name, Node::from_quantity(record.*key.member, key.dimension));
  }
}

/// Refuses a record with a value outside the possible range of its key. With `all_needed`, a missing value is
/// refused too.
template <class Record, class Keys>
void require_possible_quantities(const Record& record, const Keys& keys, bool all_needed,
                                 const Position& where = {}) {
  for (const QuantityKey<Record>& key : keys) {
    if (is_known(record.*key.member)) {
      require_within(record.*key.member, key.possible, key.dimension, key.name, where);
    } else if (all_needed) {
      throw InputError(where, std::string(key.name) + " is missing", "Give it a value");
    }
  }
}

}  // namespace beadwise
