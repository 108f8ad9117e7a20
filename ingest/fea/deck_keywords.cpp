#include "ingest/fea/deck_keywords.hpp"

#include <algorithm>
#include <array>

#include "core/number.hpp"
#include "core/text.hpp"

namespace beadwise {
namespace {

/// The keywords that ccx reads and whose parameters are not checked. `kRules` lists the others.
constexpr std::string_view kRead =
    "|BASEMOTION|BEAMGENERALSECTION|BEAMSECTION|BUCKLE|CFLUX|CHANGEFRICTION|CHANGEMATERIAL|CHANGEPLASTIC|"
    "CHANGESOLIDSECTION|CHANGESURFACEBEHAVIOR|CLEARANCE|COMPLEXFREQUENCY|CONDUCTIVITY|CONTACTDAMPING|"
    "CONTACTFILE|CONTACTOUTPUT|CONTACTPAIR|CONTACTPRINT|CONTROLS|COUPLEDTEMPERATURE-DISPLACEMENT|CREEP|"
    "CYCLICHARDENING|CYCLICSYMMETRYMODEL|DAMPING|DASHPOT|DEFORMATIONPLASTICITY|DENSITY|DEPVAR|DFLUX|"
    "DISTRIBUTINGCOUPLING|DYNAMIC|ELEMENTOUTPUT|ELFILE|ELPRINT|ENDSTEP|FILM|FREQUENCY|FRICTION|GAP|"
    "GAPCONDUCTANCE|GAPHEATGENERATION|HEADING|HEATTRANSFER|HYPERELASTIC|HYPERFOAM|INITIALSTRAININCREASE|"
    "KINEMATIC|MASS|MATERIAL|MEMBRANESECTION|MODALDAMPING|MODALDYNAMIC|MODELCHANGE|MPC|NODALTHICKNESS|"
    "NODEFILE|NODEOUTPUT|NODEPRINT|NORMAL|OUTPUT|PHYSICALCONSTANTS|PLASTIC|PRE-TENSIONSECTION|RADIATE|"
    "REFINEMESH|RESTART|SECTIONPRINT|SELECTCYCLICSYMMETRYMODES|SHELLSECTION|SPECIFICHEAT|SPRING|"
    "STEADYSTATEDYNAMICS|SUBMODEL|SURFACEBEHAVIOR|SURFACEINTERACTION|TIMEPOINTS|"
    "UNCOUPLEDTEMPERATURE-DISPLACEMENT|USERMATERIAL|VIEWFACTOR|VISCO|";

/// Keywords that ccx ignores without harm: they only request output, or control another solver.
constexpr std::string_view kHarmless =
    "|DIAGNOSTICS|DISTRIBUTIONTABLE|ELECTRICALCONDUCTIVITY|ENERGYFILE|ENERGYOUTPUT|ENERGYPRINT|FAILSTRAIN|"
    "FAILSTRESS|FILEFORMAT|INTEGRATEDOUTPUT|MONITOR|PREPRINT|PRINT|SECTIONCONTROLS|SOLVERCONTROLS|"
    "USEROUTPUTVARIABLES|";

/// The parameters of a keyword that ccx reads, and those that it ignores without harm. "KEY=VALUE" matches
/// only that value.
struct Rule {
  std::string_view keyword, read, harmless;
};
constexpr auto kRules = std::to_array<Rule>({
    {"AMPLITUDE", "|NAME|TIME|USER|SHIFTX|SHIFTY|", "|DEFINITION=TABULAR|DEFINITION=SMOOTHSTEP|SMOOTH|"},
    {"BOUNDARY", "|OP|AMPLITUDE|TIMEDELAY|LOADCASE|USER|FIXED|SUBMODEL|STEP|DATASET|", "|TYPE=DISPLACEMENT|"},
    {"CLOAD", "|OP|AMPLITUDE|TIMEDELAY|LOADCASE|USER|SECTOR|SUBMODEL|STEP|DATASET|OMEGA0|"},
    {"COUPLING", "|CONSTRAINTNAME|REFNODE|SURFACE|ORIENTATION|"},
    {"DISTRIBUTING", "|CYCLICSYMMETRY|", "|WEIGHTINGMETHOD=UNIFORM|COUPLING=CONTINUUM|"},
    {"DISTRIBUTION", "|NAME|", "|LOCATION=ELEMENT|TABLE|"},
    {"DLOAD", "|OP|AMPLITUDE|TIMEDELAY|LOADCASE|SECTOR|"},
    {"DSLOAD", "|OP|AMPLITUDE|TIMEDELAY|LOADCASE|SECTOR|SUBMODEL|STEP|DATASET|"},
    {"ELASTIC", "|TYPE|", "|MODULI|"},
    {"ELEMENT", "|TYPE|ELSET|"},
    {"ELSET", "|ELSET|GENERATE|", "|INTERNAL|UNSORTED|INSTANCE|"},
    {"EQUATION", "|REMOVE|REMOVEALL|"},
    {"EXPANSION", "|TYPE|ZERO|"},
    {"INITIALCONDITIONS", "|TYPE|USER|"},
    {"NODE", "|NSET|", "|SYSTEM=R|"},
    {"NSET", "|NSET|GENERATE|", "|INTERNAL|UNSORTED|INSTANCE|"},
    {"ORIENTATION", "|NAME|SYSTEM|", "|DEFINITION=COORDINATES|"},
    {"RIGIDBODY", "|NSET|PINNSET|ELSET|REFNODE|ROTNODE|", "|POSITION=INPUT|"},
    {"SOLIDSECTION", "|ELSET|MATERIAL|ORIENTATION|", "|CONTROLS|"},
    {"STATIC", "|SOLVER|DIRECT|TIMERESET|TOTALTIMEATSTART|", "|STABILIZE|ALLSDTOL|CONTINUE|"},
    {"STEP", "|NAME|PERTURBATION|NLGEOM|INC|INCF|AMPLITUDE|", "|UNSYMM|EXTRAPOLATION|CONVERTSDI|SOLVER|"},
    {"SURFACE", "|NAME|TYPE|", "|INTERNAL|"},
    {"TEMPERATURE", "|OP|AMPLITUDE|TIMEDELAY|USER|SUBMODEL|STEP|DATASET|FILE|BSTEP|"},
    {"TIE", "|NAME|POSITIONTOLERANCE|ADJUST=NO|CYCLICSYMMETRY|MULTISTAGE|",
     "|ADJUST=YES|TYPE|NOROTATION|NOTHICKNESS|"},
    {"TRANSFORM", "|NSET|TYPE=R|TYPE=C|"},
});

[[noreturn]] void refuse_ignored(const DeckLine& line, const std::string& what) {
  line.refuse("CalculiX ignores " + one_line(what) + ", which could change the stresses",
              "Write it in a form that CalculiX reads, or remove it if it does not matter");
}

[[noreturn]] void refuse_misread(const DeckLine& line, const std::string& fault) {
  line.refuse(
      "CalculiX " + fault + ", so these results are not of the model that the deck describes",
      "Write the deck without parts and assemblies and with a step for each load, and solve it again; or "
      "have `beadwise part` solve it");
}

}  // namespace

std::optional<Keyword> keyword_for_ccx(const DeckLine& line) {
  Keyword keyword = *line.keyword;
  if (keyword.is_among(kHarmless)) return std::nullopt;
  if (keyword.is_among(kRead)) return keyword;
  const auto* const rule = std::ranges::find(kRules, keyword.name, &Rule::keyword);
  if (rule == kRules.end()) refuse_ignored(line, keyword.typed_name);
  for (const Keyword::Parameter& parameter : line.keyword->parameters) {
    const auto is_in = [&](std::string_view list) {
      return is_listed(parameter.key, list) ||
             is_listed(parameter.key + "=" + Keyword::plain(parameter.typed_value), list);
    };
    if (is_in(rule->read)) continue;
    if (!is_in(rule->harmless)) refuse_ignored(line, parameter.typed_key + " on " + keyword.typed_name);
    keyword.erase(parameter.key);
  }
  return keyword;
}

void MisreadingGuard::check_keyword(const DeckLine& line) {
  const Keyword& keyword = *line.keyword;
  keyword_ = keyword.name;
  if (keyword.name == "LOADCASE") refuse_misread(line, "adds up the load cases of a step");
  if ((keyword.name == "PART" && std::exchange(has_part_, true)) ||
      (keyword.name == "INSTANCE" && std::exchange(has_instance_, true)))
    refuse_misread(line, "knows no parts and instances");
  if (keyword.is_among("|PART|INSTANCE|ENDPART|ENDINSTANCE|ASSEMBLY|ENDASSEMBLY|SYSTEM|")) {
    if (keyword.name != "SYSTEM") in_part_ = keyword.is_among("|PART|INSTANCE|");
    return;
  }
  (void)keyword_for_ccx(line);
  for (const auto& [kind, definers] : {std::pair("NSET", "|NODE|NSET|"), {"ELSET", "|ELEMENT|ELSET|"}}) {
    if (!keyword.has(kind) || !keyword.is_among(definers)) continue;
    if (in_part_) {
      part_sets_.insert(kind + keyword[kind]);
    } else if (part_sets_.contains(kind + keyword[kind])) {
      refuse_misread(line,
                     "joins the set " + quote(keyword.as_typed(kind)) + " with the part's set of that name");
    }
  }
}

void MisreadingGuard::check_data(const DeckFields& fields) const {
  if (keyword_ == "INSTANCE" || keyword_ == "SYSTEM") {
    const bool turns = keyword_ == "SYSTEM" || fields.number(6) != 0;
    if (turns || (fields.size() <= 3 && fields.vector(0) != Vector3::Zero()))
      refuse_misread(fields.line(), "leaves the nodes where they were typed");
  }
  for (std::size_t field = 0; field < fields.size() && keyword_ != "HEADING"; ++field) {
    if (fields[field].size() <= kLongestNumber || !fields.is_number(field)) continue;
    const double meant = fields.number(field);
    const double read = parse_machine_number(fields[field].substr(0, kLongestNumber)).value_or(kMissing);
    // Chosen tolerances: to lose trailing digits is harmless, and to lose an exponent is not.
    constexpr double kRelativeTolerance = 1e-6, kCoordinateTolerance = 1e-9;
    if (std::abs(read - meant) <=
        kRelativeTolerance * std::abs(meant) + (keyword_ == "NODE" ? kCoordinateTolerance : 0))
      continue;
    fields.line().refuse("CalculiX misreads " + quote(fields[field]) + ", which is over 20 characters",
                         "Shorten it, and solve again");
  }
}

}  // namespace beadwise
