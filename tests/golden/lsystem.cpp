#include "golden.hpp"

#include <seedbed/lsystem.hpp>

namespace {

void digest_lsystem(golden::Digest& digest, sb::Context& ctx) {
    const auto rules = sb::lsystem::parse(R"(
        axiom: !(0.3)A(1.7)
        ignore: +/&!$
        A(x) : x > 0.02 -> F(x)[&(random(20,50))$!A(x*0.61)]/(137.5)A(x^0.9*0.8+sin(x)) : x
        A(x) -> F(x/3)[~L(x)]'[+A(x)]A(exp(-x)) : 0.4
        F(a) < F(b) > [A(c)] -> F(a*0.1+b*0.9+c/7){f+f+f}S
        S -> S+ : 0.3
        S -> S : 0.7)");
    const auto word = sb::lsystem::make_word(*rules, {.seed = sb::Seed{5}, .steps = 12}, ctx);
    digest.add_all(word->symbols);
    digest.add_all(word->parameters);
    const auto drawing = sb::lsystem::make_drawing(
        *word, {.angle = 25.7F, .tropism = {0.3F, -1, 0.1F}, .susceptibility = 0.14F}, ctx);
    digest.add_all(drawing->segments);
    digest.add_all(drawing->leaves);
    digest.add_all(drawing->vertices);
}

const golden::Case lsystem_plant("lsystem/plant", 0xEB30CA099517B9F2U, digest_lsystem);

} // namespace
