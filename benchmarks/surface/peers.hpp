// The marching cubes of MC33 and VTK, where they are installed: indexed, with normals, at level 0.
#pragma once

#include <seedbed/core/grid.hpp>

#ifdef SEEDBED_HAVE_MC33
#include <marching_cubes_33.h>
#endif
#ifdef SEEDBED_HAVE_VTK
#include <vtkAOSDataArrayTemplate.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkSmartPointer.h>
#include <vtksys/SystemTools.hxx>
#endif

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace peers {

template <class T>
using Grids = std::vector<seedbed::Grid3<T>>;

/// Meshes the input of the given number, as it is at the time.
using Mesher = std::function<void(std::size_t)>;

#ifdef SEEDBED_HAVE_MC33
inline Mesher mc33_mesher(Grids<float>& inputs) {
    std::vector<std::shared_ptr<_GRD>> grids;
    std::vector<std::shared_ptr<MC33>> states;
    for (seedbed::Grid3<float>& field : inputs) {
        const auto side = [&](std::size_t k) { return static_cast<unsigned>(field.extent()[k]); };
        grids.emplace_back(grid_from_data_pointer(side(0), side(1), side(2), field.data()),
                           free_memory_grd);
        states.emplace_back(create_MC33(grids.back().get()), free_MC33);
    }
    return [grids, states](std::size_t i) {
        free_surface_memory(calculate_isosurface(states[i].get(), 0));
    };
}
#endif

#ifdef SEEDBED_HAVE_VTK
template <class T>
Mesher vtk_mesher(Grids<T>& inputs) {
    // vtkSMPTools.h of version 9.1 does not compile as C++20.
    vtksys::SystemTools::PutEnv("VTK_SMP_BACKEND_IN_USE=Sequential");
    const auto samples = vtkSmartPointer<vtkAOSDataArrayTemplate<T>>::New();
    const auto image = vtkSmartPointer<vtkImageData>::New();
    const auto filter = vtkSmartPointer<vtkFlyingEdges3D>::New();
    image->SetDimensions(inputs[0].extent().data());
    image->GetPointData()->SetScalars(samples);
    filter->SetInputData(image);
    filter->SetValue(0, 0);
    filter->ComputeNormalsOn();
    filter->ComputeScalarsOff();
    return [&inputs, samples, filter](std::size_t i) {
        samples->SetArray(inputs[i].data(), static_cast<vtkIdType>(inputs[i].size()), 1);
        filter->Modified();
        filter->Update();
    };
}
#endif

template <class T>
auto meshers() {
    std::map<std::string, Mesher (*)(Grids<T>&)> found;
#ifdef SEEDBED_HAVE_MC33
    // It is built for one type of sample.
    if constexpr (std::is_same_v<T, float>) {
        found["MC33"] = mc33_mesher;
    }
#endif
#ifdef SEEDBED_HAVE_VTK
    found["VTK"] = vtk_mesher<T>;
#endif
    return found;
}

} // namespace peers
