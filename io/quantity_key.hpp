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
  Range possible;
  std::string_view meaning;
};

/// Sets the members that `table` gives. One that is missing from `record` must be given.
template <class Record, class Keys>
void read_quantities(const Node& table, const Keys& keys, Record& record) {
  for (const QuantityKey<Record>& key : keys) {
    const Node* entry = is_known(record.*key.member) ? table.find(key.name) : &table.at(key.name);
    if (entry != nullptr) record.*key.member = entry->quantity(key.dimension, key.possible);
  }
}

template <class Record, class Keys>
void write_quantities(const Record& record, const Keys& keys, Node& table) {
  for (const QuantityKey<Record>& key : keys) {
    if (is_known(record.*key.member))
      table.set(key.name, Node::from_quantity(record.*key.member, key.dimension));
  }
}

/// Refuses a record with a value outside the possible range of its key. With `all_needed`, also one that is
/// missing.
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
