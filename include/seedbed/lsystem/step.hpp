// One step of rewriting. A first pass chooses every symbol's outcome and adds up their sizes, so
// the new word is refused or allocated once; a second pass copies the pieces in whole blocks.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/lsystem/matcher.hpp>
#include <seedbed/lsystem/options.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::lsystem::detail {

inline constexpr std::string_view stage = "rewriting";
inline constexpr std::uint32_t chunk_size = 1 << 16;

/// A task's part of the old word, and of the new.
struct Chunk {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint64_t symbols = 0;
    std::uint64_t parameters = 0;
    std::uint64_t symbols_before = 0;
    std::uint64_t parameters_before = 0;
    Fault fault{};
};

/// Writes the pieces that `keys` name from `out` up to `end`, and not a byte beyond.
template <class Key>
void copy_pieces(char* out, const char* end, const Key* keys, const Piece* pieces,
                 const char* pool) {
    while (out < end) {
        const Piece piece = pieces[*keys++];
        if (to_size(end - out) >= piece.size + block_size) {
            std::size_t done = 0;
            do {
                std::memcpy(out + done, pool + piece.offset + done, block_size);
                done += block_size;
            } while (done < piece.size);
        } else {
            std::memcpy(out, pool + piece.offset, piece.size);
        }
        out += piece.size;
    }
}

template <class T>
T* copy_to_scratch(Scratch& scratch, const T* values, std::size_t count) {
    T* copy = scratch.take<T>(count).data();
    std::copy_n(values, count, copy);
    return copy;
}

inline Machine make_machine(const Program& program, std::uint64_t key, Scratch& scratch) {
    return {program.code.data(),
            copy_to_scratch(scratch, program.registers.data(), program.registers.size()), key};
}

/// Grows to just the size, and never copies what is about to be overwritten.
template <class Container>
void make_room(Container& values, std::uint64_t size) {
    if (size > values.capacity()) {
        Container().swap(values);
    }
    values.resize(to_size(size));
}

class Step {
public:
    Step(Word& word, const Grammar& grammar, std::uint64_t key, Context& ctx)
        : word_(word), grammar_(grammar), key_(key), ctx_(ctx), scratch_(ctx) {}

    /// Leaves the word as it was if it fails.
    Result<> run(const Options& options) {
        SEEDBED_TRY(read_word());
        SEEDBED_TRY(for_each_chunk(&Step::choose));
        std::uint64_t symbols = 0;
        std::uint64_t parameters = 0;
        for (Chunk& chunk : chunks_) {
            chunk.symbols_before = std::exchange(symbols, symbols + chunk.symbols);
            chunk.parameters_before = std::exchange(parameters, parameters + chunk.parameters);
        }
        SEEDBED_TRY(admit_size(symbols, "symbols", options));
        SEEDBED_TRY(admit_size(parameters, "parameters", options));
        resize(symbols, parameters);
        Result<> written = for_each_chunk(&Step::write);
        if (!written) {
            restore_word();
        }
        return written;
    }

private:
    void resize(std::uint64_t symbols, std::uint64_t parameters) {
        make_room(word_.symbols, symbols);
        make_room(word_.arities, parameters > 0 ? symbols : 0);
        make_room(word_.parameters, parameters);
    }

    Result<> read_word() {
        const auto size = input_.size = static_cast<std::uint32_t>(word_.size());
        const char* symbols = input_.symbols =
            copy_to_scratch(scratch_, word_.symbols.c_str(), size + 1);
        if (!word_.parameters.empty()) {
            input_.parameters =
                copy_to_scratch(scratch_, word_.parameters.data(), word_.parameters.size());
            std::uint32_t* offsets = scratch_.take<std::uint32_t>(size + 1).data();
            offsets[0] = 0;
            std::inclusive_scan(word_.arities.begin(), word_.arities.end(), offsets + 1,
                                std::plus<>(), std::uint32_t{0});
            input_.offsets = offsets;
        }
        if (grammar_.has_context) {
            const auto linked = link_neighbours(
                size, [&](std::uint32_t i) { return grammar_.roles[code_of(symbols[i])]; },
                scratch_);
            SEEDBED_TRY(linked);
            input_.neighbours = *linked;
        }
        if (grammar_.has_branch_context) {
            link_branches();
        }
        // A symbol that swallows those after it could do so across the end of a chunk.
        swallows_ = grammar_.has_long_predecessor || word_.symbols.find('%') != nowhere;
        const std::uint32_t stride = swallows_ ? larger(size, 1U) : chunk_size;
        chunks_ = scratch_.take<Chunk>(ceil_div(size, stride));
        for (std::uint32_t i = 0; i < chunks_.size(); ++i) {
            chunks_[i] = {i * stride, smaller(i * stride + stride, size)};
        }
        outcomes_ = scratch_.take<Outcome>(size).data();
        return {};
    }

    void link_branches() {
        const std::uint32_t size = input_.size;
        std::uint32_t* heeded = scratch_.take<std::uint32_t>(size + 1).data();
        std::uint32_t* ends = scratch_.take<std::uint32_t>(size + 1).data();
        heeded[size] = ends[size] = size;
        for (std::uint32_t i = size; i-- > 0;) {
            const Role role = grammar_.roles[code_of(input_.symbols[i])];
            const std::uint32_t last = role == Role::opens_branch ? input_.neighbours.before[i] : i;
            heeded[i] = role == Role::ignored ? heeded[i + 1] : i;
            ends[i] = role == Role::closes_branch ? i : ends[last + 1];
        }
        input_.heeded = heeded;
        input_.branch_end = ends;
    }

    void restore_word() {
        resize(input_.size, input_.offsets == nullptr ? 0 : input_.offsets[input_.size]);
        std::copy_n(input_.symbols, input_.size, word_.symbols.begin());
        std::copy_n(input_.parameters, word_.parameters.size(), word_.parameters.begin());
        for (std::uint32_t i = 0; i < word_.arities.size(); ++i) {
            word_.arities[i] = static_cast<std::uint8_t>(input_.arity(i));
        }
    }

    Result<> for_each_chunk(void (Step::*pass)(Chunk&, Matcher&) const) {
        SEEDBED_TRY(parallel_for(
            ctx_, stage, chunks_.size(),
            [&](Scratch& scratch) {
                return Matcher{&grammar_, input_, make_machine(grammar_.program, key_, scratch),
                               scratch.take<double>(grammar_.productions.size()).data()};
            },
            [&](std::size_t task, Matcher matcher) {
                (this->*pass)(chunks_[task], matcher);
                chunks_[task].fault = matcher.machine.fault;
            }));
        for (const Chunk& chunk : chunks_) {
            if (chunk.fault.cause != nullptr) {
                return chunk.fault.place.error(chunk.fault.cause);
            }
        }
        return {};
    }

    /// The end of what goes with the symbol at `at`: the rest of a long predecessor, or after a
    /// "%" the rest of the branch.
    std::uint32_t swallowed_until(std::uint32_t at, Outcome outcome) const {
        if (outcome >= first_production) {
            const Production& rule = grammar_.productions[outcome - first_production];
            return at + static_cast<std::uint32_t>(rule.strict.size());
        }
        if (outcome != '%') {
            return at + 1;
        }
        for (int depth = 0; at < input_.size; ++at) {
            depth += input_.symbols[at] == '[' ? 1 : (input_.symbols[at] == ']' ? -1 : 0);
            if (depth < 0) {
                break;
            }
        }
        return at;
    }

    void choose(Chunk& chunk, Matcher& matcher) const {
        const bool parametric = grammar_.has_parameters || input_.offsets != nullptr;
        std::uint64_t symbols = 0;
        std::uint64_t parameters = 0;
        for (std::uint32_t at = chunk.first; at < chunk.last;) {
            Outcome outcome = matcher.choose(at);
            std::uint32_t next = at + 1;
            if (swallows_) {
                next = swallowed_until(at, outcome);
                std::fill(outcomes_ + at, outcomes_ + next, erased);
                outcome = outcome == '%' ? erased : outcome;
            }
            outcomes_[at] = outcome;
            symbols += grammar_.pieces[outcome].size;
            if (parametric && outcome != erased) {
                parameters +=
                    outcome < erased
                        ? input_.arity(at)
                        : grammar_.productions[outcome - first_production].successor.values.size();
            }
            at = next;
        }
        chunk.symbols = symbols;
        chunk.parameters = parameters;
    }

    void write(Chunk& chunk, Matcher& matcher) const {
        char* out = word_.symbols.data() + chunk.symbols_before;
        copy_pieces(out, out + chunk.symbols, outcomes_ + chunk.first, grammar_.pieces.data(),
                    grammar_.pool.data());
        if (word_.parameters.empty()) {
            return;
        }
        std::uint8_t* arity = word_.arities.data() + chunk.symbols_before;
        double* value = word_.parameters.data() + chunk.parameters_before;
        for (std::uint32_t at = chunk.first; at < chunk.last; ++at) {
            const Outcome outcome = outcomes_[at];
            if (outcome < erased) {
                const std::uint32_t count = input_.arity(at);
                *arity++ = static_cast<std::uint8_t>(count);
                for (std::uint32_t k = 0; k < count; ++k) {
                    *value++ = input_.parameters[input_.offsets[at] + k];
                }
            } else if (outcome != erased) {
                const Production& rule = grammar_.productions[outcome - first_production];
                matcher.bind(rule, at);
                matcher.machine.run(rule.successor.code, at);
                arity =
                    std::copy(rule.successor.arities.begin(), rule.successor.arities.end(), arity);
                for (const std::uint32_t index : rule.successor.values) {
                    *value++ = matcher.machine.registers[index];
                }
            }
        }
    }

    Word& word_;
    const Grammar& grammar_;
    std::uint64_t key_;
    Context& ctx_;
    Scratch scratch_;
    Input input_;
    bool swallows_ = false;
    std::span<Chunk> chunks_;
    Outcome* outcomes_ = nullptr;
};

} // namespace seedbed::lsystem::detail
SEEDBED_EXACT_END
